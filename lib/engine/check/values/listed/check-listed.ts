import { preferring } from "@/lib/engine/check/values/best-fit";
import { isAnAmount, isOffer } from "@/lib/engine/check/values/claims";
import { OWN_CLAUSE, QUESTION } from "@/lib/engine/check/values/mentions";
import { isDerived } from "@/lib/engine/check/values/money-roles";
import {
  type Case,
  contradictedBy,
  type Opinion,
  type Standing,
  UNLISTED,
  UNSURE,
} from "@/lib/engine/check/values/standing";
import { checkOrderedTotal } from "@/lib/engine/check/values/sums/ordered-total";
import { supportIn } from "@/lib/engine/check/values/support";
import { contrast } from "@/lib/engine/check/values/terms";
import { type Binding, bind } from "./bind";
import { inForce } from "./conditions";
import { contradiction } from "./contradiction";
import type { Entry } from "./entry";
import type { FactIndex } from "./fact-index";
import { daysMeant, dayWithOtherHours, isOpeningOrClosing, separateHours, statesHours } from "./hours";
import { checkNamedCharge } from "./named-charge";
import { coverage, saidTerms } from "./narrow";
import { checkRivals, checkSpan } from "./rivals";

/** A threshold is compared with a threshold, and a price with a price. */
function candidatesOf({ claim, mentions }: Case, { best }: Binding, index: FactIndex): Entry[] {
  if (claim.value.kind !== "amount")
    return [
      ...separateHours(claim, index),
      ...preferring(best, ({ bound }) => claim.bound === "limit" || bound !== "limit"),
    ];
  // Of "£55 (matinee £44)", a question about the evening leaves the price that has no label.
  const [own = new Set<string>(), asked = own] = [OWN_CLAUSE, QUESTION].map((at) => mentions[at]?.terms);
  const fitting = preferring(best, (entry) => contrast(asked, own) || !contrast(entry.own, asked));
  return preferring(fitting, ({ bound }) => (bound === "limit") === (claim.bound === "limit"));
}

/** The value is listed, and nothing shows that the talk is of its row. */
function mayBeAnothers({ claim, mentions }: Case, { best, isSure, namedAt }: Binding): boolean {
  // Another value of the same record, such as its departure time, shows which one is meant.
  const isPinned = (entry: Entry): boolean =>
    saidTerms(entry, mentions.slice(0, QUESTION)).some((term) => term.includes(":"));
  const couldDiffer = claim.value.kind === "amount" || (namedAt < Infinity && claim.value.kind === "measure");
  return !isSure && couldDiffer && !best.every(isPinned);
}

function standingOn(check: Case, binding: Binding, index: FactIndex): Standing | null {
  const candidates = inForce(check, candidatesOf(check, binding, index));
  const givesHours = statesHours(check);
  const said = givesHours ? new Set(daysMeant(check)) : (check.mentions[OWN_CLAUSE]?.terms ?? new Set<string>());
  const entries = candidates.filter((entry) => !contrast(entry.own, said));
  const support = supportIn(check, entries);
  if (support && mayBeAnothers(check, binding)) return checkSpan(check, index) ?? UNSURE;
  if (support) {
    const otherDay = dayWithOtherHours(check, entries);
    return otherDay ? contradictedBy(otherDay) : support;
  }
  // Hours for a day that has none, or the rear pads at the front pads' price.
  if (entries.length === 0 && candidates.length > 0 && (givesHours || supportIn(check, candidates))) return UNLISTED;
  return (
    checkSpan(check, index) ?? checkRivals(check, index, binding, entries[0]) ?? contradiction(check, binding, entries)
  );
}

/**
 * In a call with records of its own, a document's fact is the truth only when the claim's own sentence or the question
 * names all of it. Policies mention many amounts, and one word in common is no tie.
 */
function isSureBesideRecords({ claim, mentions, evidence }: Case, tied: Entry[]): boolean {
  const { kind } = claim.value;
  if (!evidence.hasRecordsOf(kind) && !(kind === "duration" && evidence.hasRecordsOf("time"))) return true;
  const near = [OWN_CLAUSE, OWN_CLAUSE + 1, QUESTION].flatMap((at) => mentions[at] ?? []);
  const isOneValue = new Set(tied.map(({ value }) => value.text)).size === 1;
  return !isDerived(claim.roles) && isOneValue && tied.every((entry) => coverage(entry, near) === 1);
}

/** A lower source is heard only where the higher ones name the subject less nearly. */
function nearestOpinion(check: Case): Opinion<Entry> | null {
  const [nearest] = check.evidence
    .lists()
    .flatMap((index) => {
      const binding = bind(check.claim, check.mentions, index);
      const standing = binding && standingOn(check, binding, index);
      return standing ? { standing, tied: binding.best, at: binding.isSure ? binding.namedAt : Infinity } : [];
    })
    .sort((a, b) => a.at - b.at || 0);
  return nearest ? { standing: nearest.standing, tied: nearest.tied, isNamed: nearest.at < Infinity } : null;
}

/** `isOrdered`: the amount was checked as the price of an order. */
export type Listed = Opinion<Entry> & { isOrdered?: boolean };

/** What the documents say of a claim, if anything. */
export function checkListed(check: Case): Listed | null {
  const opinion = nearestOpinion(check);
  const tied = opinion?.tied ?? [];
  // Opening hours do not show that a slot is free.
  if (isOffer(check.claim) && tied.some((entry) => entry.value.upper || isOpeningOrClosing(entry))) return null;
  const total = isAnAmount(check.claim) ? checkOrderedTotal(check, opinion) : null;
  const found: Listed | null = total ? { standing: total, tied, isNamed: true, isOrdered: true } : opinion;
  const hasTheValue = found?.standing.status === "right" && found.standing.confirmed.length > 0;
  if (found && (hasTheValue || (found.standing.status !== "unsure" && isSureBesideRecords(check, tied)))) return found;
  return (isAnAmount(check.claim) ? checkNamedCharge(check) : null) ?? (found && { ...found, standing: UNSURE });
}
