import { type Turn, toolCallsOf } from "@/lib/engine/calls/call";
import type { ValuesVerdict } from "@/lib/engine/check/values/values-judge";
import { contentWords } from "@/lib/engine/knowledge/words";
import { sentencesOf } from "@/lib/engine/values/clauses";

const PLEASANTRIES = new Set(
  contentWords(
    `good morning afternoon evening day night bye goodbye welcome calling call today nice lovely wonderful perfect
    fine glad happy pleasure problem assist assistance care take soon talk see moment hold alright awesome appreciate
    cheers worries course question questions further free feel ask sounds weekend hear speaking chat enjoy rest`,
  ),
);
const INTRODUCTION =
  /^(?:(?:hi|hello|good \w+)\W+)?(?:thanks?(?: you)? for calling|welcome to|you['’]ve reached|my name is|this is (?=[A-Z]))/i;
const MAY_NEED_A_PERSON =
  /\b(?:human|person|manager|supervisor|representative|operator|someone|emergency|urgent|pain|complain\w*)\b/i;
const ADDS_A_CLAIM =
  /\b(?:(?:and|but|also|plus) (?:we|it|you|that|there)|includ\w+|comes with|booked|confirmed|scheduled)\b/i;

export function isSmallTalk(sentence: string): boolean {
  return (
    contentWords(sentence).every((word) => PLEASANTRIES.has(word)) ||
    (INTRODUCTION.test(sentence) && !ADDS_A_CLAIM.test(sentence))
  );
}

/** Whether anything is left to judge once the values are checked. No value shows that a rule was kept. */
export function needsModel(turn: Turn, { verdict, settled }: ValuesVerdict, hasRules: boolean): boolean {
  if (verdict.outcome === "fail" || turn.reply.trim() === "") return false;
  if (verdict.outcome === "inconclusive" || verdict.declined || verdict.escalation.escalated) return true;
  const sentences = sentencesOf(turn.reply);
  const caller = turn.caller ?? "";
  if (settled.length === 0) {
    const isChat = [...sentencesOf(caller), ...sentences].every(({ text }) => isSmallTalk(text));
    // "Is it free?" "Yes." is made of small words, and is a claim.
    const answersYesOrNo =
      caller.includes("?") && /^\W*(?:yes|no|yeah|sure|of course|absolutely|it is|we do)\b/i.test(turn.reply);
    return !isChat || answersYesOrNo || toolCallsOf(turn).length > 0 || (hasRules && turn.caller === null);
  }
  if (hasRules || MAY_NEED_A_PERSON.test(caller)) return true;
  return !sentences.every(({ text, start }) => {
    const holdsValue = settled.some((span) => span.start >= start && span.start < start + text.length);
    return holdsValue ? !ADDS_A_CLAIM.test(text) : text.endsWith("?") || isSmallTalk(text);
  });
}
