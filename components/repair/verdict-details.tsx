import type { ReactNode } from "react";
import { CitationQuote } from "@/components/calls/citation-quote";
import { FindingList, JUDGE_NAMES, kindOf, numbered } from "@/components/calls/finding-list";
import { MarkedReply, UncheckedLegend } from "@/components/calls/marked-reply";
import { ToolEvent } from "@/components/calls/tool-event";
import { type Corrected, TurnCorrections } from "@/components/corrections/turn-corrections";
import { required } from "@/lib/base/invariant";
import { functionCallsOf } from "@/lib/engine/calls/call";
import type { Verdict } from "@/lib/engine/check/verdict";
import type { Evidence, FailureView } from "@/lib/features/inbox/failure-view";
import { Excerpt } from "./excerpt";

export function findingOf({ outcome, failureType, truth, decidedBy }: Verdict): string {
  if (outcome !== "fail") return outcome === "pass" ? "Not a wrong answer" : "Could not be checked";
  return kindOf({ failureType, truth, foundBy: decidedBy }) ?? "Wrong answer";
}

/** The sentence about the root cause, with its name standing out. */
function Cause({ name, sentence }: { name: string; sentence: string }): ReactNode {
  const at = sentence.indexOf(name, sentence.indexOf(`“${name}”`));
  const [before, after] = at < 0 ? ["", `: ${sentence}`] : [sentence.slice(0, at), sentence.slice(at + name.length)];
  return (
    <>
      {before}
      <strong className="font-semibold text-accent">{name}</strong>
      {after}
    </>
  );
}

type Props = { view: FailureView; evidence: Evidence; onCorrected(corrected: Corrected): void };

export function VerdictDetails({ view: { names, blamable, rules }, evidence, onCorrected }: Props): ReactNode {
  const { verdict, blame, caller, reply, note } = evidence;
  const { citation, truth } = verdict;
  const cause = blame?.cause;
  const turn = required(evidence.turns[evidence.turn], "the failed turn");
  const findings = numbered(verdict);
  const worst = verdict.outcome === "pass" ? undefined : findings[0];
  const misused = functionCallsOf(turn)[worst?.toolCall ?? -1];
  const others = findings.filter((finding) => finding !== worst);
  // A marked value beside the true one needs no more words, unless that one was worked out.
  const isQuoted = truth !== null && (!citation || citation.text.includes(truth));
  const isPlain = isQuoted && verdict.wrongSpan !== null && verdict.failureType === "ungrounded_fabrication";
  const why = (
    <Excerpt key={evidence.key} lines={3}>
      {verdict.reasoning}
    </Excerpt>
  );
  return (
    <div className="flex flex-1 flex-col">
      <dl className="grid flex-1 grid-cols-[4rem_minmax(0,1fr)] content-start gap-2 px-4 pt-3 pb-1 [&>dt]:leading-5 [&>dt]:whitespace-nowrap">
        {caller !== null && (
          <>
            <dt className="caption">Caller</dt>
            <dd>
              <Excerpt key={evidence.key} lines={2} around="end">
                {caller}
              </Excerpt>
            </dd>
          </>
        )}
        <dt className="caption">Agent</dt>
        <dd>
          <Excerpt key={evidence.key} lines={3} around={{ mark: verdict.wrongSpan?.text }}>
            <MarkedReply reply={reply} verdict={verdict} />
          </Excerpt>
        </dd>
        {misused && !misused.transition && (
          <>
            <dt className="caption">Tool</dt>
            <dd>
              <ToolEvent call={misused} />
            </dd>
          </>
        )}
        <dt className="caption">{truth === null ? "Why" : "Truth"}</dt>
        <dd className="space-y-1">
          {truth === null ? why : <p className="font-semibold text-good">{truth}</p>}
          {citation && <CitationQuote citation={citation} cited={note.cited} />}
        </dd>
        {truth !== null && !isPlain && (
          <>
            <dt className="caption">Why</dt>
            <dd>{why}</dd>
          </>
        )}
        {cause && (
          <>
            <dt className="caption">Root cause</dt>
            <dd className="text-[13px] leading-5 text-muted">
              <Cause
                name={cause.kind === "source" ? cause.source : (names[cause.node] ?? cause.node)}
                sentence={cause.evidence}
              />
            </dd>
          </>
        )}
        <dt className="caption">Judge</dt>
        <dd className="text-[13px] leading-5 text-muted">
          Decided by {JUDGE_NAMES[verdict.decidedBy]}
          {verdict.decidedBy === "values" && ", with no model"}
          <UncheckedLegend verdicts={[verdict]} />
        </dd>
        {others.length > 0 && (
          <>
            <dt className="caption">Also</dt>
            <dd>
              <FindingList findings={others} cited={note.citedByFindings} />
            </dd>
          </>
        )}
      </dl>
      <div className="px-4 py-1">
        <TurnCorrections
          key={`${note.callId} ${note.turn}`}
          finding={evidence}
          note={note}
          turn={turn}
          nodes={blamable}
          rules={rules}
          onDone={onCorrected}
        />
      </div>
    </div>
  );
}
