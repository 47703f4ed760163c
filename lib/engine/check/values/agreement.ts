import type { Call } from "@/lib/engine/calls/call";
import type { Span } from "@/lib/engine/check/verdict";
import { findValues } from "@/lib/engine/values/find-values";

const YES = `(?:yes|yeah|yep|exactly|correct|that(?:['’]s| is) (?:right|correct)|it is|it does)`;
/** Agreement that goes on in the same sentence may be about something else, as in "Yes, we can check that". */
const AGREES = new RegExp(`^${YES}(?:,? ${YES})*(?=[.!]|$)`, "i");
const TAKES_BACK = /\b(?:but|however|though|not|no longer|actually|check|look)\b|n['’]t\b/i;
const LEADS_TO_A_PRICE = /(?:\b(?:is|are|costs?|still)|['’]s) $/i;
const ASKS_WHETHER = /^(?:so,? )?(?:is|are|does) [^,.?]+ $/i;
const NOT_THE_PRICE =
  /\b(?:under|over|below|above|than|within|about|around|roughly|up to|at (?:least|most)|budget|i|my|if|or|not|enough|off)\b|n['’]t\b/i;

/**
 * When the caller asks whether something has a price and the reply only agrees, the call as if the reply had named
 * that price, and the words that agree.
 */
export function withAgreedPrice(call: Call, at: number): { call: Call; span: Span } | null {
  const turn = call.turns[at];
  const agreement = turn && AGREES.exec(turn.reply)?.[0];
  const asked = turn?.caller ?? "";
  if (!turn || !agreement || TAKES_BACK.test(turn.reply) || !/^[^?]*\?\s*$/.test(asked) || NOT_THE_PRICE.test(asked))
    return null;
  const [price, ...others] = findValues(asked);
  if (price?.kind !== "amount" || others.length > 0) return null;
  const [before, after] = [asked.slice(0, price.start), asked.slice(price.end)];
  const isAboutThePrice = LEADS_TO_A_PRICE.test(before) || ASKS_WHETHER.test(before);
  if (!isAboutThePrice || !/^,? ?(?:yes|right|correct|is it|then)?\?\s*$/i.test(after)) return null;
  const turns = [...call.turns.slice(0, at), { ...turn, reply: `Yes, ${price.text}.` }];
  return { call: { ...call, turns }, span: { text: agreement, start: 0, end: agreement.length } };
}
