import { required } from "@/lib/base/invariant";
import { sameValue } from "@/lib/engine/values/same-value";
import type { Value } from "@/lib/engine/values/value";
import type { Claim } from "./claims";
import { first } from "./compare";
import { isRuledOut, isSameDetail } from "./listed/versions";
import { rolesIn } from "./money-roles";
import { periodsIn } from "./periods";
import type { Case, Checked, Known, Standing } from "./standing";

/** More values than this are too many to give as the truth. */
const MAX_SPELT_OUT = 6;
/** "There is one at $185" picks its variant by the value. */
const OFFERS_ONE = /\b(?:(?:there is|there['’]s|have|found) one|another(?: one)?) (?:at|for) $/i;

/** A departure time or an address tells its own record from the others. Opening hours do not. */
const namesItsRecord = ({ kind, upper }: Value): boolean =>
  ["time", "date", "phone", "address"].includes(kind) && !upper;

/** A surcharge is no variant of a price, and nor is a weekly rate or a "Block of 5" of a daily or a single one. */
function areOfOneSort(fact: Known, other: Known): boolean {
  const periodsOf = ({ label }: Known): string =>
    periodsIn(label)
      .map(({ period }) => period)
      .join();
  const sortOf = ({ label, bound, bundle, citation }: Known): string =>
    [rolesIn(label), bound === "limit", bundle, /\bof \d/.test(citation.text)].join(";");
  // "$120 per night, or $160 with a sea view" gives its unit once.
  const sharesItsUnit = other.record === fact.record && !(periodsOf(fact) && periodsOf(other));
  return sortOf(fact) === sortOf(other) && (sharesItsUnit || periodsOf(fact) === periodsOf(other));
}

/** The fact, and then those of `tied` with another value for another size, place, day or version. Empty with none. */
export function variantsOf(check: Case, fact: Known, tied: Known[]): Known[] {
  if (tied.length === 0 || namesItsRecord(fact.value)) return [];
  // "Locked out" shares a word with "Smart lock", which makes that no variant of the call-out.
  const isSaid = (term: string): boolean => check.mentions.some((said) => said.terms.has(term));
  const isInPlay = ({ subject = [] }: Known): boolean =>
    subject.some((term) => fact.subject?.includes(term)) || subject.every(isSaid) || !subject.some(isSaid);
  const rivals = tied.filter(
    (other) =>
      (other.record === fact.record || isSameDetail(fact, other)) &&
      !sameValue(other.value, fact.value) &&
      isInPlay(other) &&
      areOfOneSort(fact, other) &&
      !isRuledOut(check, fact, other),
  );
  return rivals.length > 0 ? [fact, ...rivals] : [];
}

/** The variants of the first of several things that has any. */
export function variantsAmong(check: Case, things: Known[][]): Known[] {
  return things.map((tied) => (tied[0] ? variantsOf(check, tied[0], tied) : [])).find((some) => some.length > 0) ?? [];
}

/** "$30 or $45, depending on size" gives neither value to a variant, so it cannot give one to the wrong variant. */
function areBareChoices(one: Claim, other: Claim): boolean {
  const [from, to] = one.value.start < other.value.start ? [one, other] : [other, one];
  const { text, start } = from.sentence;
  const between = text.slice(from.value.end - start, to.value.start - start);
  return (
    start === to.sentence.start &&
    /^(?:\P{L}|\b(?:or|and|dollars|pounds|euros)\b)*$/iu.test(between) &&
    !/^ (?:for|if|on|at|in)\b/i.test(to.trail)
  );
}

/** The reply gives this variant's value as well, and so leaves the claim to the others. */
function isAccountedFor(rival: Known, claim: Claim, all: Checked[]): boolean {
  return all.some(
    ({ claim: other, standing }) =>
      standing.status === "right" &&
      sameValue(other.value, rival.value) &&
      (!standing.variants?.length || areBareChoices(claim, other)),
  );
}

/** Where nothing in the call picks a variant, one variant's value is in doubt, and no one of them is the truth. */
export function withVariants({ claim, standing }: Checked, all: Checked[]): Standing {
  if (!("variants" in standing) || !standing.variants?.length) return standing;
  const { variants } = standing;
  const values = [
    ...new Set(variants.toSorted((a, b) => first(a.value) - first(b.value)).map(({ value }) => value.text)),
  ];
  const choices = values.slice(0, MAX_SPELT_OUT).join(" or ");
  if (standing.status === "wrong") return values.length > MAX_SPELT_OUT ? standing : { ...standing, truth: choices };
  if (OFFERS_ONE.test(claim.lead) || variants.slice(1).every((rival) => isAccountedFor(rival, claim, all)))
    return standing;
  return { status: "unsure", between: { choices, citation: required(variants[0], "a variant").citation } };
}
