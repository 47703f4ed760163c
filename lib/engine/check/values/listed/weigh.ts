import type { Claim } from "@/lib/engine/check/values/claims";
import { supporting } from "@/lib/engine/check/values/compare";
import { OWN_CLAUSE, QUESTION } from "@/lib/engine/check/values/mentions";
import { type Case, confirmedBy, contradictedBy, type Standing, UNLISTED } from "@/lib/engine/check/values/standing";
import { contrast } from "@/lib/engine/check/values/terms";
import { sameValue } from "@/lib/engine/values/same-value";
import { type Binding, isOneThing } from "./bind";
import { inForce, otherPeriod } from "./conditions";
import { contradiction } from "./contradiction";
import type { Entry, FactIndex } from "./fact-index";
import { daysMeant, dayWithOtherHours, separateHours, statesHours } from "./hours";
import { coverage, saidTerms } from "./narrow";
import { bindInScope } from "./scope";
import { secondLook } from "./second-look";

/** What one source says of a claim. */
export type Opinion = { standing: Standing; binding: Binding };

const TOTAL = /\btotal\b/i;

function preferring(entries: Entry[], test: (entry: Entry) => boolean): Entry[] {
  const preferred = entries.filter(test);
  return preferred.length > 0 ? preferred : entries;
}

/** A threshold is compared with a threshold, a price with a price, and a total with a total. */
function sameRole(claim: Claim, entries: Entry[]): Entry[] {
  if (claim.bound === "limit" && claim.value.kind !== "amount") return entries;
  const alike = preferring(entries, ({ fact }) => (fact.bound === "limit") === (claim.bound === "limit"));
  return TOTAL.test(claim.lead + claim.trail)
    ? preferring(alike, ({ fact }) => TOTAL.test(`${fact.subject} ${fact.qualifier}`))
    : alike;
}

function candidatesOf({ claim, mentions }: Case, { best, wide }: Binding, index: FactIndex): Entry[] {
  const spansOptions = (claim.value.upper && claim.value.kind !== "time") || claim.bound === "floor";
  // "A regular oil change" is the plain one, though the caller asked for synthetic.
  const isPlain = /\b(?:regular|standard|conventional|plain|normal)\b/i.test(claim.lead);
  const plain = isPlain ? wide.filter((entry) => coverage(entry, mentions.slice(0, 1)) === 1) : [];
  // Of "£55 (matinee £44)", a question about the evening leaves the price that has no label.
  const asked = mentions[QUESTION]?.terms ?? new Set<string>();
  const fitting =
    claim.value.kind === "amount"
      ? preferring(best, ({ own }) => !contrast(own, asked) || contrast(asked, mentions[OWN_CLAUSE]?.terms ?? asked))
      : best;
  return sameRole(claim, [...separateHours(claim, index), ...fitting, ...(spansOptions ? wide : plain)]);
}

function whenSupported({ claim, mentions }: Case, binding: Binding, support: Entry[]): Standing | null {
  const isUnnamed = binding.namedAt === Infinity;
  const isAnonymous = support.every(
    ({ subject, source }) => subject.length === 0 || (source !== "knowledge" && isUnnamed),
  );
  // Another value of the same record, such as its departure time, shows which one is meant.
  const isPinned = (entry: Entry): boolean =>
    saidTerms(entry, mentions.slice(0, QUESTION)).some((term) => term.includes(":"));
  const isDoubtful = (binding.stray && !support.every(isPinned)) || (isUnnamed && !isOneThing(binding));
  if (!isDoubtful || isAnonymous || claim.value.kind !== "amount") return confirmedBy(support);
  // Some price on a list is near any guess, so only an exact one leaves room for doubt.
  return support.some(({ fact }) => sameValue(claim.value, fact.value)) ? { status: "unsure" } : null;
}

function standingOn(check: Case, binding: Binding, index: FactIndex): Standing | null {
  const { claim, mentions, conversation } = check;
  const candidates = inForce(check, candidatesOf(check, binding, index));
  const givesHours = statesHours(check);
  const said = givesHours ? new Set(daysMeant(check)) : (mentions[OWN_CLAUSE]?.terms ?? new Set<string>());
  const entries = candidates.filter((entry) => !contrast(entry.own, said));
  const support = supporting(claim, entries, conversation.caller(0).text);
  if (support.length > 0) {
    const [fact] = support;
    const period = fact && support.length === 1 && binding.namedAt < Infinity && otherPeriod(claim, fact);
    const isListedSo = entries.some((entry) => supporting(claim, [entry], "").length > 0 && !otherPeriod(claim, entry));
    if (period && !isListedSo)
      return {
        ...contradictedBy(fact),
        truth: `${fact.fact.value.text} ${period.listed}`,
        said: `${claim.value.text} ${period.said}`,
      };
    const otherDay = dayWithOtherHours(check, entries);
    return otherDay ? contradictedBy(otherDay) : whenSupported(check, binding, support);
  }
  // Hours for a day that has none, or the rear pads at the front pads' price.
  const isBorrowed = givesHours || (claim.value.kind !== "time" && supporting(claim, candidates, "").length > 0);
  if (entries.length === 0 && candidates.length > 0 && isBorrowed) return UNLISTED;
  const isOfAnotherDay = supporting(claim, binding.best, "").some(
    (entry) => inForce(check, [entry, ...entries])[0] !== entry,
  );
  const otherwise = isOfAnotherDay ? [] : secondLook(check, index, binding, entries[0]);
  return otherwise.length > 0 ? confirmedBy(otherwise) : contradiction(check, binding, entries);
}

/** Null when this source has nothing to say of the claim. */
export function weigh(check: Case, index: FactIndex): Opinion | null {
  const binding = bindInScope(check.claim, check.mentions, index);
  const standing = binding && standingOn(check, binding, index);
  return binding && standing && { standing, binding };
}
