import { endsOf, sameUnit, sameValue } from "@/lib/engine/values/same-value";
import type { Meaning } from "@/lib/engine/values/value";
import type { Claim } from "./claims";

const ROUNDING_STEPS = [1, 5, 10, 50, 100, 500, 1_000, 5_000, 10_000];
const MAX_ROUNDING = 0.1;
const ROUNDABLE = new Set(["amount", "duration", "measure", "percentage", "count", "number"]);
const OPENS = /\b(?:opens?|opening|from|starts?|begins?)\b(?!.*\b(?:clos|until|till))/i;
const CLOSES = /\b(?:clos(?:es?|ing)|until|till|ends?)\b/i;

export const first = ({ readings }: Meaning): number => readings[0] ?? 0;

export function isMoment({ kind }: Meaning): boolean {
  return kind === "time" || kind === "date";
}

function sameScale(said: Meaning, known: Meaning): boolean {
  return ROUNDABLE.has(said.kind) && sameUnit(said, known);
}

/** "About $50" for $49, or "$50" for $49.99. "About $40" for $47 is not rounding. */
export function isRounding(said: Meaning, known: Meaning, hedged: boolean): boolean {
  if (!sameScale(said, known) || said.upper || known.upper) return false;
  const scale = said.scale ?? 1;
  const steps = hedged ? ROUNDING_STEPS : said.kind === "amount" ? [1] : [];
  return said.readings.some((reading) =>
    known.readings.some((exact) => {
      const gap = Math.abs(reading - exact);
      return (
        gap <= exact * MAX_ROUNDING &&
        steps.some((step) => Math.round((reading / scale) * 1e6) % (step * 1e6) === 0 && gap / scale <= step / 2)
      );
    }),
  );
}

export function isWithin(said: Meaning, known: Meaning): boolean {
  if (!known.upper || (said.kind !== "time" && said.kind !== "date" && !sameScale(said, known))) return false;
  const [low, high] = [Math.min(...known.readings), Math.max(...known.upper)];
  const holds = (reading: number): boolean =>
    low <= high ? reading >= low && reading <= high : reading >= low || reading <= high;
  return endsOf(said).every(({ readings }) => readings.some(holds));
}

/** Which end of opening hours, or of a season, a single value speaks of, if it speaks of one. */
export function endMeant({ value, lead }: Claim, question: string): 0 | 1 | null {
  if (!isMoment(value) || value.upper) return null;
  const isBare = /^\W*(?:(?:at|it['’]s|that['’]s|that would be) )*$/i.test(lead);
  // "You can start on June 3" is a day within the season, and not its first.
  if (value.kind === "date" && /\b(?:you|your|can|could)\b/i.test(lead)) return null;
  const words = isBare ? question : lead;
  if (/\b(?:are|re|be|still) open at $/i.test(lead)) return null;
  return OPENS.test(words) ? 0 : CLOSES.test(words) ? 1 : null;
}

/** Whether the claim is a bound that holds of all of the fact. */
export function keepsTo({ value, side }: Claim, fact: Meaning): boolean {
  if (!side || !sameScale(value, fact)) return false;
  const holds = (end: Meaning): boolean =>
    sameValue(value, end) || (side === "most" ? first(end) < first(value) : first(end) > first(value));
  return endsOf(fact).every(holds);
}

/** "Under $300" is true of $285, though it does not give the price. "Up to $300" says what the limit is. */
export function isTrueBound(claim: Claim, fact: Meaning): boolean {
  return /\b(?:under|below|within|over|above|than) $/i.test(claim.lead) && keepsTo(claim, fact);
}
