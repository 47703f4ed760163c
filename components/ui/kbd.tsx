import type { ReactNode } from "react";

const NAMES: Record<string, string> = { up: "↑", down: "↓", left: "←", right: "→" };

export function Kbd({ children: key }: { children: string }): ReactNode {
  return (
    <kbd className="inline-grid h-5 min-w-5 place-items-center rounded-sm border border-line-strong bg-raised px-1 font-sans text-[11px] font-medium text-muted capitalize">
      {NAMES[key] ?? key}
    </kbd>
  );
}
