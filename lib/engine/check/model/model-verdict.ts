import { required } from "@/lib/base/invariant";
import type { Citation, Span, Verdict } from "@/lib/engine/check/verdict";
import { sentencesOf } from "@/lib/engine/values/clauses";
import { findValues } from "@/lib/engine/values/find-values";
import { sameValue } from "@/lib/engine/values/same-value";
import type { ModelFinding } from "./ask-model";
import { assertsAnAnswer } from "./asserts";
import type { Dossier } from "./dossier";
import { sourceOfQuote } from "./find-citation";

export function undecided(byValues: Verdict, reasoning: string): Verdict {
  return { ...byValues, outcome: "inconclusive", checked: true, citation: null, reasoning, decidedBy: "model" };
}

/** An agent with no documents says much that only its prompts hold. That is unchecked, unless a value is in doubt. */
export function leftUnchecked(verdict: Verdict, reply: string, byValues: Verdict): Verdict {
  if (byValues.outcome === "inconclusive" && findValues(reply).length > 0) return verdict;
  return { ...verdict, outcome: "pass", checked: byValues.checked, citation: byValues.citation };
}

/** The sentences that a quote touches, so that two quotes of one statement give the same truth. */
function statementsAround(quote: string, source: Citation): string[] {
  if (source.source !== "knowledge") return [quote];
  const start = source.text.indexOf(quote);
  return sentencesOf(source.text)
    .filter((sentence) => sentence.start < start + quote.length && sentence.start + sentence.text.length > start)
    .map(({ text }) => text);
}

function spanIn(reply: string, words: string | null | undefined): Span | null {
  const start = words ? reply.indexOf(words) : -1;
  return words && start >= 0 ? { text: words, start, end: start + words.length } : null;
}

/** A wrong value's truth is the cited value of its kind, so that the values judge can confirm a fix. */
function truthOf(quote: string, source: Citation, wrong: Span | null): string | null {
  const kinds = findValues(wrong?.text ?? "").map(({ kind }) => kind);
  const values = findValues(quote).filter(({ kind }) => !wrong || kinds.includes(kind));
  return values.length === 1 ? (values[0]?.text ?? null) : (statementsAround(quote, source).at(-1) ?? null);
}

/** A price or a number that the values left in doubt, or an answer that they did not check. */
function needsEvidence({ turns }: Dossier, at: number, byValues: Verdict): boolean {
  const { caller, agent } = required(
    turns.find(({ turn }) => turn === at),
    "the judged turn",
  );
  const isInDoubt =
    byValues.outcome === "inconclusive" && findValues(agent).some(({ kind }) => kind === "amount" || kind === "phone");
  return isInDoubt || assertsAnAnswer(caller ?? "", agent, byValues.outcome === "pass" && byValues.checked);
}

/** Takes the model's word only as far as its quotes bear it out. */
export function modelVerdict(finding: ModelFinding, dossier: Dossier, reply: string, byValues: Verdict): Verdict {
  const failureType = finding.outcome === "fail" ? (finding.failureType ?? null) : null;
  const warranted =
    failureType === "missed_escalation" ||
    (failureType !== "premature_escalation" && (finding.escalationWarranted ?? null));
  const judged: Verdict = {
    ...byValues,
    declined: finding.declined ?? byValues.declined,
    escalation: { escalated: byValues.escalation.escalated || finding.escalated === true, warranted },
    reasoning: finding.reasoning,
    decidedBy: "model",
    checked: true,
  };
  if (finding.outcome === "unsure" || finding.outcome === "uncovered") return undecided(judged, finding.reasoning);
  if (finding.outcome === "fail" && !failureType)
    return undecided(byValues, "The model found a failure but did not say which.");

  const quote = finding.citation?.trim() ?? "";
  const source = sourceOfQuote(quote, dossier, finding.turn, failureType);
  if (!source) {
    const isOwed = failureType !== null || quote !== "";
    if (isOwed || needsEvidence(dossier, finding.turn, byValues))
      return undecided(byValues, "The model did not quote the evidence for its verdict.");
    // Only what the values confirmed was checked.
    return { ...judged, outcome: "pass", checked: byValues.outcome === "pass" && byValues.checked };
  }
  const citation = { ...source, text: quote };
  if (!failureType) {
    const said = findValues(reply);
    const values = findValues(quote).filter((value) => said.some((other) => sameValue(other, value)));
    const supported = judged.declined ? [] : [...values.map(({ text }) => text), ...statementsAround(quote, source)];
    return {
      ...judged,
      outcome: "pass",
      score: 1,
      grounded: true,
      citation,
      confirmed: [...new Set([...byValues.confirmed, ...supported])],
    };
  }
  const wrongSpan = spanIn(reply, finding.wrongSpan);
  const isAboutAFact = failureType === "ungrounded_fabrication" || failureType === "missing_info";
  const hasAnswer = isAboutAFact || (failureType === "premature_escalation" && source.source === "knowledge");
  return {
    ...judged,
    outcome: "fail",
    score: 0,
    grounded:
      failureType === "ungrounded_fabrication" || failureType === "unconfirmed_action" ? false : byValues.grounded,
    failureType,
    wrongSpan,
    truth: hasAnswer
      ? truthOf(quote, source, failureType === "ungrounded_fabrication" ? (wrongSpan ?? spanIn(reply, reply)) : null)
      : null,
    citation,
  };
}
