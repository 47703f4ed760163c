import { endsOf, sameValue } from "@/lib/engine/values/same-value";
import type { Meaning } from "@/lib/engine/values/value";
import type { Claim } from "./claims";
import { endMeant, isMoment, isRounding, isWithin, keepsTo } from "./compare";
import { rolesIn } from "./money-roles";
import { otherTerms } from "./other-terms";
import { type Case, confirmedBy, contradictedBy, type Known, type Standing, UNSURE } from "./standing";
import { variantsOf } from "./variants";

/** Whether this one fact bears the claim out. */
export function fits({ claim, conversation }: Case, { value: known }: Known): boolean {
  const { value, hedged } = claim;
  if (sameValue(value, known) || isRounding(value, known, hedged)) return true;
  if (!known.upper) return false;
  const meant = endMeant(claim, conversation.caller(0).text);
  if (value.kind !== "time" && meant === null) return isWithin(value, known);
  return endsOf(known).some((end, at) => (meant ?? at) === at && sameValue(value, end));
}

/** The cheapest and the dearest of like things, a sedan's price and an SUV's, or an opening and its closing. */
function areEndsOfOneThing(low: Known, high: Known): boolean {
  if (isMoment(low.value) && low.record === high.record) return true;
  const isLike = low.column === high.column || low.record === high.record;
  return isLike && rolesIn(low.label).join() === rolesIn(high.label).join();
}

/** The two facts that a range runs between. */
function endsIn<Fact extends Known>({ value }: Claim, facts: Fact[]): Fact[] {
  const giving = (end: Meaning): Fact[] =>
    facts.filter((fact) => sameValue(end, fact.value) || isRounding(end, fact.value, true));
  const [lows = [], highs = []] = value.upper ? endsOf(value).map(giving) : [];
  for (const low of lows) {
    const high = highs.find((other) => areEndsOfOneThing(low, other));
    if (high) return [low, high];
  }
  return [];
}

const STATES_ITS_SIZE = /\b(?:takes?|costs?|lasts?|runs?|is|are|be)\b/i;
const IS_A_CONDITION = /\b(?:if|when|unless|orders?)\b/i;

/** "3 days at most" gives a value of "3 to 5 days", and is false of it. Null where the bound holds. */
function brokenBound(claim: Claim, facts: Known[]): Standing | null {
  const { side, lead, sentence } = claim;
  const [broken] =
    side && facts.every(({ bound }) => !bound) ? facts.filter((fact) => !keepsTo(claim, fact.value)) : [];
  if (!broken) return null;
  const isSure = facts.length === 1 && STATES_ITS_SIZE.test(lead) && !IS_A_CONDITION.test(sentence.text);
  return isSure ? contradictedBy(broken) : UNSURE;
}

/** Whether the claim would be false if this fact were meant. "From $30" is true of $45, and "$50 a night" is not about a week. */
function isRival(check: Case, other: Known): boolean {
  const { claim } = check;
  const side = claim.bound === "floor" ? "least" : claim.side;
  return !fits(check, other) && !keepsTo({ ...claim, side }, other.value) && !otherTerms(check, other);
}

/**
 * What follows when one of these facts has the claim's value. It may still be said with a unit or a bound that makes
 * it false. Null when none has it.
 */
export function supportIn(check: Case, facts: Known[]): Standing | null {
  const { claim } = check;
  const fitting = facts.filter((fact) => fits(check, fact));
  const [fact] = [...fitting.filter(({ value }) => sameValue(claim.value, value)), ...fitting];
  if (!fact) {
    const ends = endsIn(claim, facts);
    return ends.length > 0 ? confirmedBy(ends) : null;
  }
  const differing = otherTerms(check, fact);
  if (differing && fitting.every((each) => otherTerms(check, each))) return differing;
  const alike = facts.filter(
    (other) => other.record === fact.record || (other.column === fact.column && fact.value.kind === "amount"),
  );
  const rivals = facts.filter((other) => isRival(check, other));
  return brokenBound(claim, alike) ?? confirmedBy([fact], variantsOf(check, fact, rivals));
}
