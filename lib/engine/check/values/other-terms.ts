import { bundleOf } from "@/lib/engine/values/price-terms";
import type { Claim } from "./claims";
import { otherPeriod, periodsIn } from "./periods";
import { type Case, contradictedBy, type Known, type Standing, UNSURE } from "./standing";
import { quantitiesIn } from "./sums/quantity";

const FOR_ONE =
  /^ ?(?:each\b|apiece|a piece|per (?!pair|pack|set|box|bundle|two)|for (?:just )?(?:one|a single|each)\b)/i;
const ONE_IS = /\b(?:each|one|a single)(?: \p{L}+){0,2} (?:is|costs?) (?:just |only )?$/iu;
const FIXED = {
  before:
    /\b(?:flat(?: (?:rate|fee|price))?(?: of| is)?|fixed(?: (?:rate|fee|price))?(?: of| at| is)?|exactly|always) $/i,
  after: /^,? (?:flat|fixed|exactly|no matter|regardless|whatever|however long)\b/i,
};

const isForOne = ({ lead, trail }: Claim): boolean => FOR_ONE.test(trail) || ONE_IS.test(lead);

/** "$30 each" for "2 for $30", and the other way about. */
function otherBundle({ claim, conversation }: Case, fact: Known): Standing | null {
  const said = bundleOf({ ownLead: claim.lead, trail: claim.trail }) ?? (isForOne(claim) ? 1 : undefined);
  if (!fact.bundle) {
    const isSoldSingly = /\b(?:each|ea|apiece)\b/i.test(fact.label);
    return isSoldSingly && (said ?? 1) > 1 && !isForOne(claim) ? contradictedBy(fact) : null;
  }
  if (said) return said === fact.bundle ? null : contradictedBy(fact);
  const words = `${conversation.caller(0).text} , ${claim.sentence.text.replace(claim.value.text, "")}`;
  const counts = quantitiesIn(words.replace(/\b(?:a pair|both)\b/gi, "for 2")).flatMap(({ value }) => value.readings);
  return counts.includes(fact.bundle) ? null : UNSURE;
}

/** What follows when a price is said on other terms than its source gives: per another unit, for another count, or as all there is to pay. */
export function otherTerms(check: Case, fact: Known): Standing | null {
  const { claim } = check;
  const { value, citation } = fact;
  if (claim.value.kind !== "amount" || fact.unsettled) return null;
  const period = otherPeriod(claim, fact.label);
  if (period) {
    const [truth, said] = [`${value.text} ${period.listed}`, `${claim.value.text} ${period.said}`];
    return { status: "wrong", truth, citation, said };
  }
  const fixed =
    FIXED.before.exec(claim.lead) ??
    FIXED.after.exec(claim.sentence.text.slice(claim.value.end - claim.sentence.start));
  if (fact.bound === "floor" && claim.bound !== "floor" && (claim.side === "most" || fixed))
    return { status: "wrong", truth: `from ${value.text}`, citation, said: `${claim.value.text} is the most to pay` };
  const [rate] = fixed && periodsIn(claim.sentence.text).length === 0 ? periodsIn(fact.label) : [];
  if (rate?.period === "hour" || rate?.period === "minute")
    return { status: "wrong", truth: `${value.text} ${rate.text}`, citation, said: `a flat ${claim.value.text}` };
  return otherBundle(check, fact);
}
