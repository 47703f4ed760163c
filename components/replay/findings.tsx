import { CircleCheck, CircleHelp, CircleX, Clock, LoaderCircle, RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import type { Status } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import type { Outcome } from "@/lib/engine/gate/evidence";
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

export function Opinion({ opinion }: Pick<ReplayedView, "opinion">): ReactNode {
  if (!opinion) return null;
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

type Props = Pick<ReplayedView, "decision"> & { repairId: string };

/** What the replay found, in counts, and what a person has to accept. */
export function Findings({ decision, repairId }: Props): ReactNode {
  if (!decision) return null;
  return (
    <>
      <p>{decision.reason}</p>
      {decision.toAccept && <AcceptChanges repairId={repairId} names={decision.toAccept} />}
    </>
  );
}
