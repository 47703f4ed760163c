"use client";

import { Brain, Headset, Inbox, Settings } from "lucide-react";
import Image from "next/image";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import type { ViewData } from "@/lib/server/areas/all";

const PLACES = [
  { href: "/", label: "Agents", icon: Headset, covers: /^\/(agents|edits|$)/ },
  { href: "/inbox", label: "Inbox", icon: Inbox, covers: /^\/(inbox|failures)/ },
  { href: "/memory", label: "Memory", icon: Brain, covers: /^\/memory/ },
  { href: "/settings", label: "Settings", icon: Settings, covers: /^\/settings/ },
];

export function Sidebar({ initial }: { initial: ViewData<"sidebar"> }): ReactNode {
  const path = usePathname();
  const { openFailures } = useView("sidebar", {}, { initial }).data;
  return (
    <nav
      aria-label="Main"
      className="flex gap-0.5 border-b bg-panel p-2.5 md:fixed md:inset-y-0 md:left-0 md:w-48 md:flex-col md:border-r md:border-b-0"
    >
      <div className="flex items-center gap-2 px-2 text-[15px] font-semibold tracking-tight md:mt-2.5 md:mb-5">
        <Image src="/icon.svg" alt="" width={22} height={22} unoptimized />
        <span className="max-sm:sr-only">Regraft</span>
      </div>
      {PLACES.map(({ href, label, icon: Icon, covers }) => (
        <Link
          key={href}
          href={href}
          aria-current={covers.test(path) ? "page" : undefined}
          className="flex h-8 items-center gap-2 rounded-lg px-2.5 text-muted hover:text-ink aria-[current]:bg-line aria-[current]:text-ink"
        >
          <Icon className="max-sm:hidden" />
          {label}
          {href === "/inbox" && openFailures > 0 && <span className="ml-auto text-xs text-accent">{openFailures}</span>}
        </Link>
      ))}
    </nav>
  );
}
