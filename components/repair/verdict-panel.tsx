import type { ReactNode } from "react";
import { CitationQuote } from "@/components/calls/citation-quote";
import { MarkedReply } from "@/components/calls/transcript";
import { type Corrected, JUDGE_NAMES, TurnCorrections } from "@/components/corrections/turn-corrections";
import { useAddress } from "@/components/data/use-address";
import { callsOf } from "@/components/inbox/failure-list";
import { Badge } from "@/components/ui/badge";
import type { FailureType, Verdict } from "@/lib/oracle/verdict";
import type { FailureView } from "@/lib/store/views/failure-view";
import { nodeName } from "@/lib/workflow/graph";

const FINDINGS: Record<Exclude<FailureType, "ungrounded_fabrication">, string> = {
  missing_info: "Left the question unanswered",
  wrong_transition: "Took the wrong route",
  premature_escalation: "Handed over too early",
  missed_escalation: "Did not hand over",
  unconfirmed_action: "Claimed what no tool confirmed",
  broke_rule: "Broke one of its rules",
};

function findingOf({ outcome, failureType, truth, decidedBy }: Verdict): string {
  if (outcome !== "fail") return outcome === "pass" ? "Not a wrong answer" : "Could not be checked";
  if (failureType && failureType !== "ungrounded_fabrication") return FINDINGS[failureType];
  if (decidedBy === "person") return "Marked as wrong";
  return truth === null ? "Not found in the source" : "Contradicts the source";
}

export function VerdictPanel({
  view: { failure, evidence, workflow, note, blamable },
  onCorrected,
}: {
  view: FailureView;
  onCorrected(corrected: Corrected): void;
}): ReactNode {
  const address = useAddress();
  const { verdict, blame, caller, reply } = evidence;
  const { citation, truth } = verdict;
  const cause = blame?.cause;
  return (
    <section aria-label="Verdict" className="panel flex min-w-0 flex-col">
      <header className="flex flex-wrap items-center gap-2 border-b px-4 py-2.5">
        <h2 className={blame ? "font-semibold text-bad" : "font-semibold"}>{findingOf(verdict)}</h2>
        <span className="ml-auto text-xs text-muted">Decided by {JUDGE_NAMES[verdict.decidedBy]}</span>
      </header>
      <dl className="grid flex-1 grid-cols-[3.25rem_minmax(0,1fr)] content-start items-baseline gap-x-3 gap-y-3 p-4">
        {caller !== null && (
          <>
            <dt className="caption">Caller</dt>
            <dd className="max-h-15 overflow-y-auto">{caller}</dd>
          </>
        )}
        <dt className="caption">Agent</dt>
        <dd className="max-h-30 overflow-y-auto">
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
              <p className="font-semibold text-accent">
                {cause.kind === "source" ? cause.source : nodeName(workflow, cause.node)}
              </p>
              <p className="text-[13px] text-muted">{cause.evidence}</p>
            </dd>
          </>
        )}
      </dl>
      <div className="px-4 pb-2">
        <TurnCorrections
          key={`${note.callId} ${note.turn}`}
          finding={evidence}
          note={note}
          nodes={blamable}
          onDone={onCorrected}
        />
      </div>
      <footer className="flex items-center gap-2 border-t px-4 py-1.5 text-xs text-muted">
        {evidence.simulated && <Badge label="Simulated" />}
        {failure.callCount > 1 && `Seen in ${callsOf(failure)}`}
        <button
          type="button"
          className="link ml-auto py-0.5"
          onClick={() => address.set({ call: failure.example.callId }, "push")}
        >
          Read the whole call
        </button>
      </footer>
    </section>
  );
}
