import clsx from "clsx";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "@/lib/base/wording";
import type { Caveat } from "@/lib/engine/gate/evidence";
import type { ReplayedView } from "@/lib/features/review/candidate-view";
import type { RoundView } from "@/lib/features/review/repair-view";

const FEW_GOOD_TURNS = 5;
const LONGEST_QUOTE = 200;

/** True of nearly every patch that passes, so these are not shown as warnings. None is folded away. */
const isUsual = ({ kind }: Caveat): boolean => ["depth", "documents", "untried_route"].includes(kind);

/** Every reason to doubt a result, which a person has to see before releasing it. */
export function warningsOf({ decision, opinion, contrary = [] }: ReplayedView, { cases }: RoundView): string[] {
  if (!decision) return [];
  const good = cases.filter(({ kind }) => kind === "passing" || kind === "fixed").length;
  // The summary also counts the turns that are just like these.
  const noun = decision.cells.some(({ alike }) => alike) ? "distinct good turn" : "good turn";
  const few = good === 0 ? "no good turn" : `only ${counted(good, noun)}`;
  const more = contrary.length > 1 ? ` and ${contrary.length - 1} more like it` : "";
  return [
    opinion?.status === "objects" && `${opinion.by} objects to this change. Read its reasons first.`,
    contrary[0] !== undefined &&
      `The prompt still says “${contrary[0].slice(0, LONGEST_QUOTE).replace(/\.$/, "")}”${more}, which may work against this patch.`,
    ...decision.caveats.map((caveat) => !isUsual(caveat) && caveat.text),
    decision.outcome !== "rejected" &&
      good < FEW_GOOD_TURNS &&
      `With ${few} to replay, the results say little about what it might break.`,
  ].filter((text) => text !== false);
}

export function Warnings({ warnings, className }: { warnings: string[]; className?: string }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <ul aria-label="Warnings" className={clsx("min-w-0 text-[13px] text-warn", className)}>
      {warnings.map((text) => (
        <li key={text} className="flex gap-2 py-px">
          <TriangleAlert className="mt-0.5" />
          <span className="min-w-0">{text}</span>
        </li>
      ))}
    </ul>
  );
}

export function Covered({ decision }: Pick<ReplayedView, "decision">): ReactNode {
  const caveats = decision?.caveats.filter(isUsual) ?? [];
  if (caveats.length === 0) return null;
  return (
    <ul aria-label="What the replay covered" className="list-disc space-y-1 pl-4 text-[13px] text-muted">
      {caveats.map(({ text }) => (
        <li key={text}>{text}</li>
      ))}
    </ul>
  );
}
