import type { Turn } from "@/lib/engine/calls/call";
import { toolCallsOf } from "@/lib/engine/calls/call";
import { contentWords } from "@/lib/engine/knowledge/words";
import { sentencesOf } from "@/lib/engine/values/clauses";

const PLEASANTRIES = new Set(
  contentWords(
    `good morning afternoon evening day night bye goodbye welcome calling call today nice lovely wonderful perfect
    fine glad happy pleasure problem assist assistance care take soon talk see moment hold alright awesome appreciate
    cheers worries course question questions further feel ask sounds weekend hear speaking chat enjoy rest time`,
  ),
);

const INTRODUCTION =
  /^(?:(?:hi|hello|good \w+)\W+)?(?:thanks?(?: you)? for calling|welcome to|you['’]ve reached|my name is|this is (?=[A-Z]))(?![^.?!]*\b(?:we|our|your|offer|free|\d))/i;

const THANKS =
  /^[Tt]hank(?:s| you)(?: so much| very much| again)? for (?:your (?:business|custom|visit|patience|interest|understanding)|choosing (?:us|(?:[A-Z][\w'’&]* ?)+))\W*$/;

/** A sentence that greets, thanks or says goodbye, and states nothing. */
export function isSmallTalk(sentence: string): boolean {
  return (
    contentWords(sentence.replace(/feel free/gi, "")).every((word) => PLEASANTRIES.has(word)) ||
    INTRODUCTION.test(sentence) ||
    THANKS.test(sentence)
  );
}

const ASKS_WHETHER = /\b(?:is|are|do|does|can|will) (?!you (?:hear|help)|I (?:help|assist))[^?]*\?/i;

/** "Is it?" "Yes." is made of small words, and is a claim. */
export function isOnlySmallTalk(turn: Turn): boolean {
  const { caller, reply } = turn;
  const sentences = [...sentencesOf(caller ?? ""), ...sentencesOf(reply)];
  return (
    toolCallsOf(turn).length === 0 &&
    !ASKS_WHETHER.test(caller ?? "") &&
    sentences.every(({ text }) => isSmallTalk(text))
  );
}
