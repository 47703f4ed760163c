"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";

export const TAB_LIST = "flex flex-wrap shadow-[inset_0_-1px_var(--color-line)]";

export const TAB =
  "flex h-9 shrink-0 items-center border-b-2 border-transparent px-2 sm:px-3 text-[13px] font-medium text-muted -outline-offset-2 hover:text-ink data-[state=active]:border-accent data-[state=active]:text-ink";

type Props = { label: string; base: string; tabs: [path: string, text: string][] };

/** Tabs that are pages of their own, under `base`. */
export function LinkTabs({ label, base, tabs }: Props): ReactNode {
  const [, open = ""] = usePathname().slice(base.length).split("/");

  return (
    <nav aria-label={label} className={TAB_LIST}>
      {tabs.map(([path, text]) => (
        <Link
          key={path}
          href={path ? `${base}/${path}` : base}
          prefetch={false}
          className={TAB}
          {...(path === open && { "aria-current": "page", "data-state": "active" })}
        >
          {text}
        </Link>
      ))}
    </nav>
  );
}
