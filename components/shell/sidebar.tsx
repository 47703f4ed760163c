"use client";

import { Brain, ChartColumn, Headset, Inbox, ScrollText, Settings } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import type { Person } from "@/lib/base/permissions";
import { formatNumber } from "@/lib/base/wording";
import type { ViewData } from "@/lib/server/features";
import { PersonMenu } from "./person-menu";
import { settingsTabs } from "./settings-tabs";

type Place = { href: string; label: string; icon: typeof Inbox; covers: RegExp };

function placesOf(person: Person): Place[] {
  const settings = settingsTabs(person)[0]?.[0];
  return [
    { href: "/", label: "Agents", icon: Headset, covers: /^\/(agents|edits|connect|$)/ },
    { href: "/inbox", label: "Inbox", icon: Inbox, covers: /^\/(inbox|failures)/ },
    { href: "/statistics", label: "Statistics", icon: ChartColumn, covers: /^\/statistics/ },
    { href: "/memory", label: "Memory", icon: Brain, covers: /^\/memory/ },
    { href: "/audit", label: "Audit log", icon: ScrollText, covers: /^\/audit/ },
    {
      href: settings ? `/settings/${settings}` : "/settings",
      label: "Settings",
      icon: Settings,
      covers: /^\/settings/,
    },
  ];
}

/** A column beside the page; on a phone, a row of icons above it. */
export function Sidebar({ person, initial }: { person: Person; initial: ViewData<"sidebar"> }): ReactNode {
  const path = usePathname();
  const { openFailures } = useView("sidebar", {}, { initial }).data;
  return (
    <nav
      aria-label="Main"
      className="flex items-center justify-between gap-0.5 border-b bg-panel p-2 md:fixed md:inset-y-0 md:left-0 md:w-48 md:flex-col md:justify-start md:items-stretch md:border-r md:border-b-0 md:p-2.5"
    >
      <div className="flex shrink-0 items-center gap-2 px-2 text-[15px] font-semibold tracking-tight max-md:mr-auto max-[23rem]:hidden md:mt-2.5 md:mb-5">
        <span className="size-5.5 bg-contain" style={{ backgroundImage: "url(/icon.svg)" }} />
        <span className="max-sm:sr-only">Regraft</span>
      </div>
      {placesOf(person).map(({ href, label, icon: Icon, covers }) => (
        <Link
          key={href}
          href={href}
          prefetch={false}
          aria-current={covers.test(path) ? "page" : undefined}
          className="flex h-9 items-center gap-1.5 rounded-lg px-2 text-muted sm:px-2.5 hover:bg-raised hover:text-ink aria-[current]:bg-line aria-[current]:text-ink max-md:text-base md:h-8 md:gap-2"
        >
          <Icon />
          <span className="max-md:sr-only">{label}</span>
          {href === "/inbox" && openFailures > 0 && (
            <span className="ml-auto text-xs font-medium text-accent">{formatNumber(openFailures)}</span>
          )}
        </Link>
      ))}
      <PersonMenu person={person} />
    </nav>
  );
}
