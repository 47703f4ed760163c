import type { ReactNode } from "react";
import { CitationQuote } from "@/components/calls/citation-quote";
import { MarkedReply } from "@/components/calls/transcript";
import { type Corrected, JUDGE_NAMES, TurnCorrections } from "@/components/corrections/turn-corrections";
import type { FailureType, Verdict } from "@/lib/engine/check/verdict";
import type { Evidence, FailureView } from "@/lib/features/inbox/failure-view";

const FINDINGS: Record<Exclude<FailureType, "ungrounded_fabrication">, string> = {
  missing_info: "Left the question unanswered",
  wrong_transition: "Took the wrong route",
  premature_escalation: "Handed over too early",
  missed_escalation: "Did not hand over",
  unconfirmed_action: "Claimed what no tool confirmed",
  broke_rule: "Broke one of its rules",
  wrong_argument: "Gave a tool the wrong details",
  skipped_step: "Skipped a step",
  garbled_reply: "Garbled its reply",
  repetition: "Repeated itself",
  gave_up: "Gave up",
  wrong_extraction: "Recorded a detail wrongly",
};

export function findingOf({ outcome, failureType, truth, decidedBy }: Verdict): string {
  if (outcome !== "fail") return outcome === "pass" ? "Not a wrong answer" : "Could not be checked";
  if (failureType && failureType !== "ungrounded_fabrication") return FINDINGS[failureType];
  if (decidedBy === "person") return "Marked as wrong";
  return truth === null ? "Not found in the source" : "Contradicts the source";
}

type Props = { view: FailureView; evidence: Evidence; onCorrected(corrected: Corrected): void };

export function VerdictDetails({ view: { names, blamable }, evidence, onCorrected }: Props): ReactNode {
  const { verdict, blame, caller, reply, note } = evidence;
  const { citation, truth } = verdict;
  const cause = blame?.cause;
  return (
    <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">
      <dl className="grid flex-1 grid-cols-[3rem_minmax(0,1fr)] content-start items-baseline gap-x-2 gap-y-2 px-4 pt-3 pb-1">
        {caller !== null && (
          <>
            <dt className="caption">Caller</dt>
            <dd>{caller}</dd>
          </>
        )}
        <dt className="caption">Agent</dt>
        <dd>
          <MarkedReply reply={reply} span={verdict.wrongSpan} />
        </dd>
        <dt className="caption">{truth === null ? "Why" : "Truth"}</dt>
        <dd className="space-y-2">
          {truth === null ? <p>{verdict.reasoning}</p> : <p className="font-semibold text-good">{truth}</p>}
          {citation && <CitationQuote citation={citation} cited={note.cited} />}
        </dd>
        {cause && (
          <>
            <dt className="caption">Cause</dt>
            <dd>
              <p className="font-semibold text-accent">{cause.kind === "source" ? cause.source : names[cause.node]}</p>
              <p className="text-[13px] text-muted">{cause.evidence}</p>
            </dd>
          </>
        )}
        <dt className="caption">Judge</dt>
        <dd className="text-[13px] text-muted">Decided by {JUDGE_NAMES[verdict.decidedBy]}</dd>
      </dl>
      <div className="sticky bottom-0 bg-panel px-4 py-1">
        <TurnCorrections
          key={`${note.callId} ${note.turn}`}
          finding={evidence}
          note={note}
          nodes={blamable}
          onDone={onCorrected}
        />
      </div>
    </div>
  );
}
