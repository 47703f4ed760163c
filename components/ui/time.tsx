"use client";

import { type ReactNode, useEffect, useState } from "react";
import { Tooltip } from "./tooltip";

const UNITS = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
] as const;

const relative = new Intl.RelativeTimeFormat("en");

function Exact({ iso }: { iso: string }): ReactNode {
  return new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "long" });
}

export function Time({ iso }: { iso: string }): ReactNode {
  // A page that is left open must not go on saying "just now".
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 60_000);
    return () => clearInterval(timer);
  }, []);
  const seconds = (Date.parse(iso) - Date.now()) / 1000;
  const unit = UNITS.find(([, length]) => Math.abs(seconds) >= length);
  return (
    <Tooltip label={<Exact iso={iso} />}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: focus shows the exact time to keyboard users */}
      <time dateTime={iso} tabIndex={0} className="relative rounded-sm whitespace-nowrap" suppressHydrationWarning>
        {unit ? relative.format(Math.trunc(seconds / unit[1]), unit[0]) : "just now"}
      </time>
    </Tooltip>
  );
}
