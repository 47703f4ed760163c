import { functionCallsOf, type Turn } from "@/lib/engine/calls/call";
import {
  type FailureType,
  type Fault,
  fault,
  overlaps,
  type Span,
  type Verdict,
  withFindings,
} from "@/lib/engine/check/verdict";
import { sentencesOf } from "@/lib/engine/values/clauses";
import { findValues } from "@/lib/engine/values/find-values";
import { sameValue } from "@/lib/engine/values/same-value";
import { unlisted } from "@/lib/engine/workflow/node-rules";
import type { ModelFault, ModelReading } from "./ask-model";
import type { Dossier } from "./dossier";
import { findQuote, type Quoted, type SourceKind, sourceOfQuote } from "./find-quote";

/** An agent's own words can show what it did, but never that it was right. */
const EVIDENCE: SourceKind[] = ["knowledge", "tool", "context", "rule", "caller"];
/** A value that the documents contradict is not saved by a prompt that holds it too. */
const OUTRANKS_A_PROMPT = EVIDENCE.filter((kind) => kind !== "rule");
const ANYTHING: SourceKind[] = [...EVIDENCE, "agent"];
const ABOUT_A_RULE: FailureType[] = ["broke_rule", "skipped_step"];

/** A wrong value or a false "done" misleads the caller, or another system, whatever came of it. */
const MISLEADS: (FailureType | null)[] = ["ungrounded_fabrication", "unconfirmed_action", "wrong_extraction"];

export const UNCOVERED = "The documents and the tools say nothing of part of this reply.";

const doubt = (reasoning: string, span: Span | null = null): Fault =>
  fault({ level: "doubt", foundBy: "model", span, reasoning });

/** With no word from the model, a sure finding stands, a doubt stays one, and nothing else is known. */
export function undecided(earlier: Verdict, reasoning: string): Verdict {
  return withFindings(earlier, [doubt(reasoning), ...earlier.findings]);
}

/** The sentences that a quote touches, so that two quotes of one statement come to the same. */
function statementsAround({ citation, span, whole }: Quoted): string[] {
  if (citation.source !== "knowledge" && citation.source !== "rule") return [span.text];
  if (citation.name === "rules") return [whole];
  return sentencesOf(whole)
    .filter(({ start, text }) => start < span.end && start + text.length > span.start)
    .map(({ text }) => text);
}

/** A wrong value's truth is the cited value of its kind, so that the values check can confirm a fix. */
function truthOf({ type }: ModelFault, quoted: Quoted, wrong: Span | null): string | null {
  const { source } = quoted.citation;
  const isAnswer =
    type === "ungrounded_fabrication" ||
    type === "missing_info" ||
    (type === "premature_escalation" && source === "knowledge");
  if (!isAnswer || source === "agent") return null;
  const kinds = findValues(wrong?.text ?? "").map(({ kind }) => kind);
  const values = findValues(quoted.span.text).filter(
    ({ kind }) =>
      type !== "ungrounded_fabrication" || kinds.includes(kind) || (kind === "number" && kinds.includes("amount")),
  );
  return values.length === 1 ? (values[0]?.text ?? null) : (statementsAround(quoted).at(-1) ?? null);
}

function faultFrom(found: ModelFault, dossier: Dossier, at: number, turn: Turn): Fault[] {
  const { type: failureType, severity: level, reasoning } = found;
  const isAboutARule = ABOUT_A_RULE.includes(failureType);
  const span = findQuote(found.words, turn.reply);
  const quoted = sourceOfQuote(found.evidence, dossier, at, isAboutARule ? ["rule", "knowledge"] : ANYTHING);
  if (!quoted)
    return level === "serious" ? [doubt(`${reasoning} The model did not quote the evidence for this.`, span)] : [];
  const position = functionCallsOf(turn).findLastIndex(({ name }) => name === found.function);
  const isAboutATool = position >= 0 && (failureType === "wrong_argument" || failureType === "repetition");
  const statement = isAboutARule ? statementsAround(quoted)[0] : undefined;
  const rule = statement && unlisted(statement);
  const citation = rule ? { ...quoted.citation, source: "rule" as const, text: rule } : quoted.citation;
  const isAboutAVariable = failureType === "wrong_extraction" && dossier.extracted?.includes(`"${found.function}":`);
  const subject = rule ?? (isAboutATool || isAboutAVariable ? (found.function ?? null) : null);
  const toolCall = position >= 0 ? position : null;
  return [
    {
      level,
      failureType,
      span,
      toolCall,
      subject,
      truth: truthOf(found, quoted, span),
      citation,
      reasoning,
      foundBy: "model",
    },
  ];
}

/** Takes the model's word only as far as its quotes bear it out. */
export function modelVerdict(
  reading: ModelReading,
  dossier: Dossier,
  turn: Turn,
  earlier: Verdict,
  isUndocumented: boolean,
): Verdict {
  const quoted = (quote: string | null | undefined, kinds: SourceKind[]): Quoted | null =>
    sourceOfQuote(quote, dossier, reading.turn, kinds);
  const own = (reading.faults ?? []).flatMap((found) => faultFrom(found, dossier, reading.turn, turn));
  const support = reading.claims === "supported" ? quoted(reading.support, EVIDENCE) : null;
  const cleared: Quoted[] = [];
  const kept = earlier.findings.flatMap((flagged, position): Fault[] => {
    const { answer, evidence } = reading.flags?.find(({ flag }) => flag === position) ?? {};
    const isSure = flagged.level === "serious";
    // A doubt about a whole turn is that the values check could not read it, which the model has now done.
    if (!isSure && !flagged.span && answer === "overturn") return [];
    const isAValue = flagged.failureType === "ungrounded_fabrication";

    if (answer === "minor" && isSure && !MISLEADS.includes(flagged.failureType))
      return [{ ...flagged, level: "minor" }];
    const kinds = isAValue ? OUTRANKS_A_PROMPT : isSure ? ANYTHING : EVIDENCE;
    // One word is in any source, and shows nothing.
    const shown =
      answer === "overturn" && /\d|\S\s+\S|\P{ASCII}/u.test(evidence ?? "") ? quoted(evidence, kinds) : null;
    if (shown) cleared.push(shown);
    const isReplaced = !isSure && own.some(({ span }) => !flagged.span || overlaps(span, flagged.span));
    return shown || isReplaced ? [] : [flagged];
  });
  const isRepeated = (added: Fault): boolean =>
    kept.some(
      ({ level, failureType, span, toolCall, subject }) =>
        level === "serious" &&
        failureType === added.failureType &&
        (overlaps(span, added.span) ||
          (!span &&
            toolCall === added.toolCall &&
            (subject === null || added.subject === null || subject === added.subject))),
    );
  const findings = [...kept, ...own.filter((added) => !isRepeated(added))];

  const isForeign = earlier.findings.some(({ level, span }) => level === "doubt" && !span);
  const claimsMore = earlier.unchecked.length > 0 || isForeign;
  if (reading.claims === "uncovered" && !isUndocumented && own.length === 0)
    findings.push(doubt(UNCOVERED, earlier.unchecked[0]));
  if (reading.claims === "supported" && !support && claimsMore && findings.length === 0)
    findings.push(doubt("The model did not quote the evidence for its verdict.", earlier.unchecked[0]));

  const declined = reading.declined ?? earlier.declined;
  const said = findValues(turn.reply);
  const grounds = [...(support ? [support] : []), ...cleared];
  const values = grounds
    .flatMap(({ span }) => findValues(span.text))
    .filter((value) => said.some((other) => sameValue(other, value)));
  const confirmed = declined
    ? []
    : [...values.map(({ text }) => text), ...(support && claimsMore ? statementsAround(support) : [])];
  const types = findings.flatMap(({ level, failureType }) => (level === "serious" ? failureType : []));
  const warranted = types.includes("missed_escalation") || (types.includes("premature_escalation") ? false : null);
  const [ground] = grounds;
  const vouched = ground && {
    checked: true,
    score: 1,
    grounded: true,
    citation: ground.citation,
    reasoning: "The evidence supports this reply.",
  };
  const isSettled = earlier.outcome === "pass" && !claimsMore;
  const base: Verdict = {
    ...earlier,
    ...(earlier.outcome !== "pass" && {
      checked: earlier.confirmed.length > 0,
      citation: null,
      reasoning: "The model found nothing wrong here.",
    }),
    ...(!(isSettled && earlier.checked) && { ...vouched, decidedBy: "model" }),
    declined,
    unchecked: support ? [] : earlier.unchecked,
    confirmed: [...new Set([...earlier.confirmed, ...confirmed])],
    escalation: { escalated: earlier.escalation.escalated || reading.escalated === true, warranted },
  };
  return withFindings(base, findings);
}
