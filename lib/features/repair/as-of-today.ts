import { isAboutTheAnswer } from "@/lib/engine/blame/correction";
import type { CheckedCall, Finding } from "@/lib/engine/blame/failure";
import { type Verdict, withFindings } from "@/lib/engine/check/verdict";
import type { Knowledge } from "@/lib/engine/knowledge/knowledge";
import { findValues } from "@/lib/engine/values/find-values";
import type { Bench } from "@/lib/features/shared/open-judges";

const gistOf = (verdict?: Verdict): string =>
  JSON.stringify([verdict?.outcome, verdict?.findings.map(({ truth }) => truth), verdict?.confirmed]);

function holds({ documents }: Knowledge, { citation }: Verdict): boolean {
  return (
    citation?.source === "knowledge" &&
    documents.some(({ passages }) => passages.some(({ text }) => text.includes(citation.text)))
  );
}

/** A broken rule, or an answer that should not have been given, is wrong whatever the price is today. */
function restsOnFacts({ outcome, decidedBy, failureType, citation, truth, wrongSpan }: Verdict): boolean {
  if (outcome !== "fail") return true;
  if (decidedBy === "person") return findValues(truth ?? "").length > 0;
  return citation ? citation.source === "knowledge" : wrongSpan !== null && isAboutTheAnswer(failureType);
}

function restated(finding: Finding, now: Verdict): Finding {
  if (now.outcome !== "fail") return { ...finding, verdict: now, blame: null };
  const { failureType } = finding.verdict;
  if (finding.blame) {
    // The cause stays: it was found from what the agent knew that day.
    const renamed = now.findings.map((each, rank) =>
      rank === 0 && isAboutTheAnswer(each.failureType) ? { ...each, failureType } : each,
    );
    return { ...finding, verdict: withFindings(now, renamed) };
  }
  // The answer was right in its day, so the turn still guards against harm, and now owes today's values.
  const confirmed = now.findings.flatMap(({ level, truth }) => (level === "serious" && truth !== null ? truth : []));
  const minor = now.findings.filter(({ level }) => level === "minor");
  return { ...finding, verdict: withFindings({ ...now, confirmed }, minor) };
}

/** A replay answers from today's knowledge, so a past turn whose facts have changed must not demand the old ones. */
export async function asOfToday(
  { call, findings }: CheckedCall,
  then: Bench,
  today: Bench,
  signal: AbortSignal,
): Promise<CheckedCall> {
  if (then === today) return { call, findings };
  const [before, after] = [await then.byValues.judgeCall(call, signal), await today.byValues.judgeCall(call, signal)];
  const lostItsPassage = (verdict: Verdict): boolean =>
    verdict.decidedBy === "model" && holds(then.agent.knowledge, verdict) && !holds(today.agent.knowledge, verdict);
  const changed = findings.map(
    ({ verdict }, turn) =>
      restsOnFacts(verdict) && (gistOf(before[turn]) !== gistOf(after[turn]) || lostItsPassage(verdict)),
  );
  const needsModel = findings.some(
    ({ verdict, blame }, turn) => changed[turn] && blame && verdict.decidedBy === "model",
  );
  const now = needsModel ? await today.judge.judgeCall(call, signal) : after;
  return {
    call,
    findings: findings.map((finding, turn) => (changed[turn] && now[turn] ? restated(finding, now[turn]) : finding)),
  };
}
