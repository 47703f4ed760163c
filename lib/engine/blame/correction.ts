import type { Span, Verdict } from "@/lib/engine/check/verdict";
import { findValues } from "@/lib/engine/values/find-values";
import { sameValue } from "@/lib/engine/values/same-value";
import type { FoundValue } from "@/lib/engine/values/value";

/** A person's word on one turn. A wrong answer with no `truth` is one that the agent should not have given at all. */
export type Correction = { outcome: "pass" } | { outcome: "fail"; truth: string | null };

const statedIn = (text: string): FoundValue[] => findValues(text).filter(({ kind }) => kind !== "number");
const spanOf = ({ text, start, end }: Span): Span => ({ text, start, end });

/** The verdict that stands once a person has overruled the judge. */
export function correctVerdict(judged: Verdict, reply: string, correction: Correction): Verdict {
  const byPerson = { ...judged, checked: true, decidedBy: "person" as const, citation: null };
  if (correction.outcome === "pass") {
    const confirmed = statedIn(reply).map(({ text }) => text);
    const right = {
      outcome: "pass",
      score: 1,
      grounded: true,
      failureType: null,
      wrongSpan: null,
      truth: null,
    } as const;
    return { ...byPerson, ...right, confirmed, reasoning: "A person marked this answer as right." };
  }
  const [trueValue, ...others] = findValues(correction.truth ?? "");
  const rival = rivalsOf(trueValue, reply)[0];
  const wrongSpan = judged.wrongSpan ?? (rival ? spanOf(rival) : null);
  const failureType = judged.failureType ?? (judged.declined ? "missing_info" : "ungrounded_fabrication");
  // One value is compared as a value, however much the person wrote around it.
  const truth = trueValue && others.length === 0 ? trueValue.text : correction.truth;
  const reasoning = `A person marked this answer as wrong${correction.truth ? `; the right one is ${correction.truth}` : ""}.`;
  return {
    ...byPerson,
    outcome: "fail",
    score: 0,
    grounded: false,
    confirmed: [],
    failureType,
    wrongSpan,
    truth,
    reasoning,
  };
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
  const isOtherwiseWrong =
    judged.outcome === "fail" && !isIn(judged.wrongSpan?.text ?? "", vouchedFor.flatMap(findValues));
  if (isOtherwiseWrong) return judged;
  if (corrected.outcome === "fail" && isIn(corrected.wrongSpan?.text ?? "", said)) return corrected;
  if (confirmed.length > 0) return { ...correctVerdict(judged, reply, { outcome: "pass" }), confirmed };
  // The judge once let this question's wrong answer through, so its word alone does not make a new one right.
  const isUnverifiable =
    corrected.outcome === "fail" && !corrected.wrongSpan && !judged.declined && judged.decidedBy !== "model";
  const reasoning = "A person marked this turn as wrong, and no judge can tell whether the new reply is right.";
  return isUnverifiable ? { ...judged, outcome: "inconclusive", reasoning } : judged;
}
