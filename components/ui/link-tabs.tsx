"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import { type ReactNode, useEffect, useRef } from "react";

export const TAB_LIST = "flex overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] [scrollbar-width:none]";

export const TAB =
  "flex h-9 shrink-0 items-center border-b-2 border-transparent px-3 text-[13px] font-medium text-muted -outline-offset-2 hover:text-ink data-[state=active]:border-accent data-[state=active]:text-ink";

type Props = { label: string; base: string; tabs: [path: string, text: string][] };

/** Tabs that are pages of their own, under `base`. */
export function LinkTabs({ label, base, tabs }: Props): ReactNode {
  const [, open = ""] = usePathname().slice(base.length).split("/");
  const current = useRef<HTMLAnchorElement>(null);
  // On a phone the open tab may lie beyond the edge.
  useEffect(() => {
    if (open) current.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [open]);
  return (
    <nav aria-label={label} className={TAB_LIST}>
      {tabs.map(([path, text]) => (
        <Link
          key={path}
          href={path ? `${base}/${path}` : base}
          prefetch={false}
          className={TAB}
          {...(path === open && { ref: current, "aria-current": "page", "data-state": "active" })}
        >
          {text}
        </Link>
      ))}
    </nav>
  );
}
