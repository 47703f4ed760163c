import clsx from "clsx";
import { CircleCheck, CircleHelp, CircleX, Clock, LoaderCircle, RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import type { Status } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import type { Caveat, Outcome } from "@/lib/engine/gate/evidence";
import type { SecondOpinion } from "@/lib/engine/gate/second-opinion/opinion";
import type { ReplayedView } from "@/lib/features/review/candidate-view";
import { AcceptChanges } from "./accept-changes";

export const OUTCOMES: Record<Outcome, Status> = {
  survived: { label: "Passed replay", tone: "good", icon: CircleCheck },
  rejected: { label: "Rejected by replay", tone: "bad", icon: CircleX },
  inconclusive: { label: "Not enough evidence", tone: "warn", icon: CircleHelp },
};

export const NOT_REPRODUCED: Status = { label: "Not reproduced", tone: "warn", icon: CircleHelp };

export const OUT_OF_DATE: Status = { label: "Out of date", tone: "info", icon: RefreshCw };

export function replayStatus({ decision, step }: Pick<ReplayedView, "decision" | "step">, running: boolean): Status {
  if (decision) return decision.unreproduced ? NOT_REPRODUCED : OUTCOMES[decision.outcome];
  if (!running) return { label: "Not decided", tone: "neutral", icon: CircleHelp };
  return step
    ? { label: "Replaying", tone: "info", icon: LoaderCircle }
    : { label: "Waiting", tone: "neutral", icon: Clock };
}

const OPINIONS = {
  agrees: ["good", "agrees"],
  objects: ["warn", "objects"],
  unavailable: ["neutral", "gave no opinion"],
} as const;

function Opinion({ opinion }: { opinion: SecondOpinion }): ReactNode {
  const [tone, verb] = OPINIONS[opinion.status];
  const risks = "risks" in opinion ? [...new Set(opinion.risks.map(({ reasoning }) => reasoning))] : [];
  return (
    <Notice tone={tone}>
      <div className="max-h-32 overflow-y-auto">
        <strong className="font-semibold">
          {opinion.by} {verb}.
        </strong>{" "}
        {[opinion.reason, ...risks].join(" ")}{" "}
        {opinion.link && (
          <a href={opinion.link} target="_blank" rel="noreferrer" className="link">
            Open in {opinion.by}
          </a>
        )}
      </div>
    </Notice>
  );
}

/** True of nearly every survivor, so these follow the patch and are not coloured as warnings. None is folded away. */
const USUAL: Caveat["kind"][] = ["depth", "documents", "untried_route"];

export function Caveats({ decision, usual }: Pick<ReplayedView, "decision"> & { usual: boolean }): ReactNode {
  const caveats = decision?.caveats.filter(({ kind }) => USUAL.includes(kind) === usual) ?? [];
  if (caveats.length === 0) return null;
  return (
    <ul
      aria-label={usual ? "What the replay covered" : "Warnings"}
      className={clsx("list-disc space-y-1 pl-4 text-[13px]", usual ? "text-muted" : "text-warn/90")}
    >
      {caveats.map(({ text }) => (
        <li key={text}>{text}</li>
      ))}
    </ul>
  );
}

type Props = Pick<ReplayedView, "decision" | "opinion"> & { repairId: string };

/** The gate's reason, what a person has to accept, the warnings, and the second opinion. */
export function Findings({ decision, opinion, repairId }: Props): ReactNode {
  if (!decision) return null;
  return (
    <>
      <p>{decision.reason}</p>
      {decision.toAccept && <AcceptChanges repairId={repairId} names={decision.toAccept} />}
      <Caveats decision={decision} usual={false} />
      {opinion && <Opinion opinion={opinion} />}
    </>
  );
}
