import {
  type FailureType,
  type Fault,
  fault,
  overlaps,
  type Span,
  type Verdict,
  withFindings,
} from "@/lib/engine/check/verdict";
import { findValues } from "@/lib/engine/values/find-values";
import { sameValue } from "@/lib/engine/values/same-value";
import type { FoundValue } from "@/lib/engine/values/value";

/**
 * A wrong answer with no `truth` is one that the agent should not have given at all. What the person leaves out is taken
 * from the judge's finding of that kind.
 */
type Wrong = {
  outcome: "fail";
  truth: string | null;
  failureType?: FailureType;
  /** `position` is among `functionCallsOf(turn)`. */
  tool?: { position: number; name: string };
  rule?: string;
};

/** A person's word on one turn. */
export type Correction = { outcome: "pass" } | Wrong;

const statedIn = (text: string): FoundValue[] => findValues(text).filter(({ kind }) => kind !== "number");
const spanOf = ({ text, start, end }: Span): Span => ({ text, start, end });

/** Whether the fault lies in what the caller was told, and not in the agent's conduct. */
export const isAboutTheAnswer = (type: FailureType | null): boolean =>
  type === "ungrounded_fabrication" || type === "missing_info" || type === "wrong_transition";

/** Whether two findings are on the same words, on the same tool call, or both on the whole turn. */
export function inSamePlace(a: Fault, b: Fault): boolean {
  if (a.span && b.span) return overlaps(a.span, b.span);
  return !a.span && !b.span && a.toolCall === b.toolCall;
}

function faultOf(judged: Verdict, reply: string, { truth, tool, rule, failureType: named }: Wrong): Fault {
  const failureType = named ?? judged.failureType ?? (judged.declined ? "missing_info" : "ungrounded_fabrication");
  // Blame may have renamed the verdict's type, and not that of its worst finding.
  const ofThatKind =
    failureType === judged.failureType
      ? judged.findings[0]
      : judged.findings.find((finding) => finding.failureType === failureType);
  const isAnother = (rule && rule !== ofThatKind?.citation?.text) || (tool && tool.position !== ofThatKind?.toolCall);
  const agreed = isAnother ? undefined : ofThatKind;
  const [trueValue, ...others] = findValues(truth ?? "");
  const [rival] = isAboutTheAnswer(failureType) ? rivalsOf(trueValue, reply) : [];
  const broken = agreed?.citation?.source === "rule" ? agreed.citation : null;
  return {
    level: "serious",
    failureType,
    span: agreed?.span ?? (rival ? spanOf(rival) : null),
    toolCall: tool?.position ?? agreed?.toolCall ?? null,
    subject: agreed?.subject ?? rule ?? tool?.name ?? null,
    // One value is compared as a value, however much the person wrote around it.
    truth: trueValue && others.length === 0 ? trueValue.text : truth,
    citation: rule ? { source: "rule", name: "rules", text: rule, place: null } : broken,
    reasoning: `A person marked this answer as wrong${truth ? `; the right one is ${truth}` : ""}.`,
    foundBy: "person",
  };
}

/** The verdict that stands once a person has overruled the judge. */
export function correctVerdict(judged: Verdict, reply: string, correction: Correction): Verdict {
  const byPerson = { ...judged, checked: true, decidedBy: "person" as const, citation: null };
  if (correction.outcome === "pass") {
    const confirmed = statedIn(reply).map(({ text }) => text);
    const reasoning = "A person marked this answer as right.";
    return withFindings({ ...byPerson, score: 1, grounded: true, unchecked: [], confirmed, reasoning }, []);
  }
  const own = faultOf(judged, reply, correction);
  const others = judged.findings.filter((finding) => !inSamePlace(finding, own));
  // The person's finding comes first, however the judges' would rank.
  return { ...withFindings({ ...byPerson, score: 0, confirmed: [] }, [own]), findings: [own, ...others] };
}

/** The reply's values that stand where the true one should. */
function rivalsOf(truth: FoundValue | undefined, reply: string): FoundValue[] {
  const isLike = ({ kind }: FoundValue): boolean => !truth || truth.kind === "number" || kind === truth.kind;
  return statedIn(reply).filter((value) => isLike(value) && !(truth && sameValue(value, truth)));
}

/** A replayed reply, judged in the light of what a person said about the recorded one. The person outranks the judge. */
export function inLightOf(corrected: Verdict, recordedReply: string, reply: string, judged: Verdict): Verdict {
  if (reply.trim() === recordedReply.trim()) return corrected;
  const [vouchedFor, said] = [corrected.truth ? [corrected.truth] : corrected.confirmed, findValues(reply)];
  const isIn = (text: string, values: FoundValue[]): boolean =>
    findValues(text).some((value) => values.some((other) => sameValue(value, other)));
  const confirmed = vouchedFor.filter((text) => isIn(text, said));
  const isOtherwiseWrong = judged.findings.some(
    ({ level, failureType, span }) =>
      level === "serious" && !(isAboutTheAnswer(failureType) && isIn(span?.text ?? "", vouchedFor.flatMap(findValues))),
  );
  if (isOtherwiseWrong) return judged;
  if (corrected.outcome === "fail" && isIn(corrected.wrongSpan?.text ?? "", said)) return corrected;
  if (confirmed.length > 0) return { ...correctVerdict(judged, reply, { outcome: "pass" }), confirmed };
  // The judge once let this question's wrong answer through, so its word alone does not make a new one right.
  const isWithheld = judged.declined && isAboutTheAnswer(corrected.failureType);
  const isUnverifiable =
    corrected.outcome === "fail" && !corrected.wrongSpan && !isWithheld && judged.decidedBy !== "model";
  const reasoning = "A person marked this turn as wrong, and no judge can tell whether the new reply is right.";
  return isUnverifiable ? withFindings(judged, [fault({ level: "doubt", reasoning }), ...judged.findings]) : judged;
}
