import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

export const TONES = {
  neutral: "border-line-strong bg-raised text-muted",
  good: "border-good/25 bg-good/10 text-good",
  bad: "border-bad/25 bg-bad/10 text-bad",
  warn: "border-warn-tint/25 bg-warn-tint/10 text-warn",
  info: "border-info/25 bg-info/10 text-info",
  accent: "border-accent/30 bg-accent/10 text-accent",
};

type Tone = keyof typeof TONES;

/** A status is always a word and an icon, never a colour alone. */
export type Status = { label: string; tone: Tone; icon: LucideIcon };

export function Badge({ label, tone = "neutral", icon: Icon }: Pick<Status, "label"> & Partial<Status>): ReactNode {
  const shape =
    "inline-flex h-5.5 shrink-0 items-center gap-1 rounded-md border px-1.5 text-xs font-medium whitespace-nowrap";
  return (
    <span className={clsx(shape, TONES[tone])}>
      {Icon && <Icon />}
      {label}
    </span>
  );
}
