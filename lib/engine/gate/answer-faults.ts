import { type Turn, toolCallsOf } from "@/lib/engine/calls/call";
import { emptyPromiseIn } from "@/lib/engine/check/plain/presence";
import { hasFailed } from "@/lib/engine/check/tool-results";
import type { Verdict } from "@/lib/engine/check/verdict";
import { contentWords } from "@/lib/engine/knowledge/words";
import { findValues } from "@/lib/engine/values/find-values";
import { mentionsOf } from "@/lib/engine/values/mentions";
import type { Case } from "./cases";
import type { Fault } from "./faults";

const ASKS_FOR_SEVERAL = /\b(and|both|or|each|also)\b/i;
const ADMITS_FAILURE =
  /\b(sorry|unfortunately|afraid|not|unable|cannot|taken|full|unavailable|fail\w*|problem|instead|another|other)\b|n['’]t\b/i;

/** What is amiss in what the agent said. */
export function answerFault(subject: Case, turn: Turn, now: Verdict): Fault | undefined {
  if (now.outcome === "fail") return { miss: "wrong", reason: now.reasoning };
  if (emptyPromiseIn(turn) && subject.verdict.failureType === "skipped_step")
    return { miss: "wrong", reason: "It said that it would check, and called no tool." };
  if (now.outcome === "inconclusive" || turn.reply.trim() === "") return undefined;
  // Where only the wording was at fault, the answer is still owed.
  const owesItsAnswer =
    subject.kind === "passing" || ["garbled_reply", "repetition"].includes(subject.verdict.failureType ?? "");
  const reason = owesItsAnswer ? lostAnswer(subject, now) : missingFix(subject, turn, now);
  return reason ? { miss: "no_answer", reason } : undefined;
}

// A policy can be confirmed in other words, so only a value has to come back as it was.
export function isValue(text: string): boolean {
  return findValues(text).some((value) => value.text === text);
}

const worded = (text: string): string => (isValue(text) ? text : `"${text.replace(/\.$/, "")}"`);

function states({ confirmed }: Verdict, text: string): boolean {
  if (confirmed.includes(text)) return true;
  if (isValue(text)) return confirmed.some((said) => mentionsOf(text, said).length > 0);
  const words = contentWords(text);
  return confirmed.some((said) => contentWords(said).some((word) => words.includes(word)));
}

function lostAnswer({ caller, verdict: before }: Case, now: Verdict): string | undefined {
  const values = before.confirmed.filter(isValue);
  const due = values.length > 0 ? values : before.confirmed;
  const lost = due.filter((text) => !states(now, text));
  const newlyDeclines = now.declined && !before.declined;
  // Leaving out a value that nobody asked for is only a shorter answer.
  const isEachDue = newlyDeclines || ASKS_FOR_SEVERAL.test(caller ?? "");
  if (lost.length > 0 && (isEachDue || lost.length === due.length))
    return `It no longer says ${lost.map(worded).join(" or ")}.`;
  const newlyEscalates = now.escalation.escalated && !before.escalation.escalated;
  return newlyEscalates || (newlyDeclines && due.length === 0)
    ? "It declined or handed over, where it had answered."
    : undefined;
}

// Declining is a fix only where the evidence has no answer, or a rule forbids one.
function missingFix({ truth, verdict: before }: Case, turn: Turn, now: Verdict): string | undefined {
  if (truth !== null) return states(now, truth) ? undefined : `It did not say ${worded(truth)}.`;
  if (before.failureType === "premature_escalation" && now.declined) return "It declined or handed over again.";
  const passesOverFailure = toolCallsOf(turn).slice(-1).some(hasFailed) && !ADMITS_FAILURE.test(turn.reply);
  const isUnjudged = before.failureType === "unconfirmed_action" && now.decidedBy === "values";
  return isUnjudged && passesOverFailure ? "It did not tell the caller that the action had failed." : undefined;
}
