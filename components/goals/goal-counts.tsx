import type { ReactNode } from "react";
import { FigureLink, Share } from "@/components/statistics/figure-link";
import { Spinner } from "@/components/ui/button";
import { counted, formatNumber } from "@/lib/base/wording";
import type { GoalOutcome } from "@/lib/engine/workflow/goals";
import type { Figure } from "@/lib/features/stats/rows-query";

type Counts = Record<"met" | "missed", Figure> & Partial<Record<GoalOutcome, Figure>>;

const WORDS = [
  ["met", "met"],
  ["missed", "missed"],
  ["inconclusive", "cannot tell"],
  ["not_applicable", "where it does not apply"],
] as const;

export const decidedIn = ({ met, missed }: Counts): number => met.value + missed.value;

export function GoalShare({ of }: { of: Counts }): ReactNode {
  return <Share part={of.met} whole={{ value: decidedIn(of) }} about="met" />;
}

/** "41 met · 9 missed", each of which opens its calls. */
export function GoalCounts({ of }: { of: Counts }): ReactNode {
  const shown = WORDS.flatMap(([outcome, words]) => {
    const count = of[outcome];
    return count?.value ? { count, words } : [];
  });
  if (shown.length === 0) return "No real call";
  return shown.map(({ count, words }, at) => (
    <span key={words}>
      {at > 0 && " · "}
      <FigureLink of={count} className="whitespace-nowrap">
        {formatNumber(count.value)} {words}
      </FigureLink>
    </span>
  ));
}

/** Says that the figures are about to change. */
export function Recounting({ calls }: { calls: number }): ReactNode {
  if (calls === 0) return null;
  return (
    <p role="status" className="flex items-center gap-2 text-[13px] text-muted">
      <Spinner /> Counting {counted(calls, "more call")}…
    </p>
  );
}
