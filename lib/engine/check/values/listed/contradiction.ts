import { isPlan } from "@/lib/engine/check/values/claims";
import { endMeant, isMoment, isTrueBound, isWithin } from "@/lib/engine/check/values/compare";
import { OWN_CLAUSE, QUESTION } from "@/lib/engine/check/values/mentions";
import { type Case, confirmedBy, contradictedBy, type Standing } from "@/lib/engine/check/values/standing";
import { POLICY_TOPICS } from "@/lib/engine/check/values/terms";
import { subjectWords } from "@/lib/engine/knowledge/subject-words";
import { isFreeWord } from "@/lib/engine/values/free";
import { type Binding, isOneThing } from "./bind";
import type { Entry } from "./fact-index";
import { isOpeningOrClosing } from "./hours";
import { coverage, saidTerms } from "./narrow";
import { first } from "./quantity";

/** Lengths of time this far apart are about different things, such as a repair and its warranty. */
const MAX_DURATION_RATIO = 20;

/** Whether a different value in this entry would really contradict the claim. */
function canContradict({ claim, mentions }: Case, entry: Entry, { namedAt }: Binding): boolean {
  const { value, labelled } = entry.fact;
  // A bare number is a wrong price only of something that was named.
  if (claim.guessed && namedAt === Infinity) return false;
  // A slot or an estimate can be free too, so the word is wrong only of a thing that is named.
  const isItsSubject = (): boolean => labelled && subjectWords(claim.lead).some((term) => entry.subject.includes(term));
  if (
    isFreeWord(claim.value) &&
    (namedAt > QUESTION || entry.fact.bound || (coverage(entry, mentions) < 0.5 && !isItsSubject()))
  )
    return false;
  // The size of order that makes delivery free is not what delivery costs.
  if (
    entry.fact.bound === "limit" &&
    value.kind === "amount" &&
    claim.bound === null &&
    /\borders?\b/.test(entry.fact.citation.text) &&
    !/\b(?:order|minimum|spend)/i.test(claim.sentence.text)
  )
    return false;
  // A limit says nothing of how many there are within it.
  if (entry.fact.bound === "limit" && value.kind === "count" && claim.bound !== "limit")
    return first(claim.value) > first(value) && labelled;
  if (value.kind === "time" && (value.upper || (claim.value.upper && isOpeningOrClosing(entry)))) return true;
  const isLoose = entry.source === "knowledge" || /\b(?:after|before|by) $/i.test(claim.lead);
  if (isPlan(claim) && namedAt > OWN_CLAUSE && isLoose) return false;
  const said = saidTerms(entry, mentions.slice(0, Math.max(QUESTION, namedAt) + 1));
  const topics = [...(labelled ? entry.own : entry.subject)].filter((term) => POLICY_TOPICS.has(term));
  if (topics.length > 0) return topics.some((topic) => said.includes(topic));
  const ratio = (value.readings[0] ?? 1) / (claim.value.readings[0] ?? 1);
  if (value.kind === "duration" && Math.max(ratio, 1 / ratio) > MAX_DURATION_RATIO) return false;
  if (labelled || ["amount", "phone", "address"].includes(value.kind)) return true;
  // One word in common with a long sentence does not make two values rivals.
  const shared = said.filter((term) => entry.own.has(term) && term !== value.unit);
  const isSameLimit = entry.fact.bound === "limit" && claim.bound === "limit" && value.kind === "count";
  return (
    shared.length >= (isSameLimit ? 1 : 2) || (shared.length === 1 && entry.own.size <= 3 && value.kind !== "count")
  );
}

/** With no subject named, one row of a price list is no more the truth than the next. */
function hasOneTruth(binding: Binding, truths: Entry[]): boolean {
  if (binding.stray) return truths[0]?.subject.length === 0;
  if (binding.namedAt < Infinity) return true;
  const subjects = new Set(truths.map(({ subject }) => subject.join(" ")));
  const isPriceList = truths[0]?.source === "knowledge" && truths[0].fact.value.kind === "amount" && subjects.size > 1;
  return isOneThing(binding) && !isPriceList;
}

/** What follows when none of the bound entries supports the claim. Null when none speaks against it either. */
export function contradiction(check: Case, binding: Binding, entries: Entry[]): Standing | null {
  const { claim, conversation } = check;
  const truths = entries.filter((entry) => canContradict(check, entry, binding));
  const [truth] = truths;
  if (!truth || !hasOneTruth(binding, truths)) return null;
  if (truths.some(({ fact }) => fact.bound !== "limit" && isTrueBound(claim, fact.value))) return confirmedBy([]);
  const { value, bound } = truth.fact;
  // A time within opening hours, or a date within a season, is a plan and not a statement of the hours.
  const isPoint = !claim.value.upper && endMeant(claim, conversation.caller(0).text) === null;
  if (isMoment(value) && value.upper && isPoint) {
    return truths.some(({ fact }) => isWithin(claim.value, fact.value)) ? { status: "no_claim" } : { status: "unsure" };
  }
  const isAboveFloor =
    bound === "floor" && claim.bound !== "floor" && (claim.value.readings[0] ?? 0) > (value.readings[0] ?? 0);
  return isAboveFloor ? { status: "unsure" } : contradictedBy(truth);
}
