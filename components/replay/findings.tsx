import { CircleCheck, CircleHelp, CircleX, Clock, LoaderCircle, RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import type { Status } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/base/wording";
import type { Decision, Outcome } from "@/lib/engine/gate/evidence";
import type { SecondOpinion } from "@/lib/engine/gate/second-opinion/opinion";
import type { ReplayedView } from "@/lib/features/review/candidate-view";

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

/** The caveats that most survivors carry. Any other, a new one included, stays in view. */
const ROUTINE = /^(An error rate|A varied|Lookups on|In [\d,]+ turns? the judge)/;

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

function Caveats({ texts }: { texts: string[] }): ReactNode {
  return (
    <ul className="list-disc space-y-1 pl-4">
      {texts.map((text) => (
        <li key={text}>{text}</li>
      ))}
    </ul>
  );
}

/** The gate's reason, the caveats that call for a look, and the second opinion. */
export function Findings({ decision, opinion }: Pick<ReplayedView, "decision" | "opinion">): ReactNode {
  if (!decision) return null;
  const caveats = decision.caveats.filter((caveat) => !ROUTINE.test(caveat));
  return (
    <>
      <p>{decision.reason}</p>
      {caveats.length > 0 && (
        <div className="text-[13px] text-warn/90">
          <Caveats texts={caveats} />
        </div>
      )}
      {opinion && <Opinion opinion={opinion} />}
    </>
  );
}

export function RoutineCaveats({ decision }: { decision: Decision | null }): ReactNode {
  const caveats = decision?.caveats.filter((caveat) => ROUTINE.test(caveat)) ?? [];
  if (caveats.length === 0) return null;
  return (
    <details className="space-y-1.5 text-[13px] text-muted">
      <summary>{counted(caveats.length, "note")} on what the replay covered</summary>
      <Caveats texts={caveats} />
    </details>
  );
}
