import { isPlan } from "@/lib/engine/check/values/claims";
import { endMeant, first, isMoment, isTrueBound, isWithin } from "@/lib/engine/check/values/compare";
import { OWN_CLAUSE, QUESTION } from "@/lib/engine/check/values/mentions";
import {
  type Case,
  confirmedBy,
  contradictedBy,
  NO_CLAIM,
  type Standing,
  UNSURE,
} from "@/lib/engine/check/values/standing";
import { POLICY_TOPICS } from "@/lib/engine/check/values/terms";
import { variantsOf } from "@/lib/engine/check/values/variants";
import { subjectWords } from "@/lib/engine/knowledge/subject-words";
import { isFreeWord } from "@/lib/engine/values/free";
import { bundleOf } from "@/lib/engine/values/price-terms";
import type { Binding } from "./bind";
import type { Entry } from "./entry";
import { coverage, saidTerms } from "./narrow";

/** Lengths of time this far apart are about different things, such as a repair and its warranty. */
const MAX_DURATION_RATIO = 20;

function isSaidToBeFree({ claim, mentions }: Case, entry: Entry, namedAt: number): boolean {
  // "No charge for the estimate" is not about what the caller asked.
  const isOfAnotherThing = /^ (?:for|on) (?!it|that|you|this)/i.test(claim.trail);
  if (entry.bound || namedAt > (isOfAnotherThing ? OWN_CLAUSE : QUESTION)) return false;
  return coverage(entry, mentions) >= 0.5 || subjectWords(claim.lead).some((term) => entry.subject.includes(term));
}

/** Whether a different value in this entry would really contradict the claim. */
function canContradict(check: Case, entry: Entry, { namedAt }: Binding): boolean {
  const { claim, mentions } = check;
  const { value, labelled } = entry.fact;
  // A bare number is a wrong price only of something that was named.
  if (claim.guessed && namedAt === Infinity) return false;
  // A slot or an estimate can be free too, so the word is wrong only of a thing that is named.
  if (isFreeWord(claim.value) && !isSaidToBeFree(check, entry, namedAt)) return false;
  // The size of order that makes delivery free is not what delivery costs.
  const isThreshold = entry.bound === "limit" && /\borders?\b/.test(entry.citation.text);
  if (isThreshold && claim.bound === null && !/\b(?:order|minimum|spend)/i.test(claim.sentence.text)) return false;
  // A limit says nothing of how many there are within it.
  if (entry.bound === "limit" && value.kind === "count" && claim.bound !== "limit")
    return first(claim.value) > first(value) && labelled;
  if (value.kind === "time" && value.upper) return true;
  if (isPlan(claim) && namedAt > OWN_CLAUSE) return false;
  const said = saidTerms(entry, mentions.slice(0, Math.max(QUESTION, namedAt) + 1));
  const topics = [...(labelled ? entry.own : entry.subject)].filter((term) => POLICY_TOPICS.has(term));
  if (topics.length > 0) return topics.some((topic) => said.includes(topic));
  const ratio = first(value) / first(claim.value);
  if (value.kind === "duration" && Math.max(ratio, 1 / ratio) > MAX_DURATION_RATIO) return false;
  if (labelled || ["amount", "phone", "address"].includes(value.kind)) return true;
  // One word in common with a long sentence does not make two values rivals.
  const shared = said.filter((term) => entry.own.has(term) && term !== value.unit);
  return (
    shared.length >=
    (entry.own.size <= 3 || (entry.bound && entry.bound === claim.bound && value.kind === "count") ? 1 : 2)
  );
}

/** What follows when none of the bound entries supports the claim. Null when none speaks against it either. */
export function contradiction(check: Case, binding: Binding, entries: Entry[]): Standing | null {
  const { claim, conversation } = check;
  const truths = entries.filter((entry) => canContradict(check, entry, binding));
  const [truth] = truths;
  if (!truth || !binding.isSure) return null;
  const isBounded = ({ value, bound, unsettled }: Entry): boolean =>
    !unsettled && (!bound || (bound === "floor" && claim.side === "least")) && isTrueBound(claim, value);
  if (truths.some(isBounded)) return confirmedBy([]);
  const { value, bound } = truth;
  // A time within opening hours, or a date within a season, is a plan and not a statement of the hours.
  const isPoint = !claim.value.upper && endMeant(claim, conversation.caller(0).text) === null;
  if (isMoment(value) && value.upper && isPoint) {
    return truths.some((hours) => isWithin(claim.value, hours.value)) ? NO_CLAIM : UNSURE;
  }
  const isAboveFloor = bound === "floor" && claim.bound !== "floor" && first(claim.value) > first(value);
  // "Five follow-ups" may be five single ones, though a "Block of 5 follow-ups" is listed.
  const isAPack = /\bof \d/.test(truth.fact.subject) && coverage(truth, check.mentions.slice(0, 1)) < 1;
  // What one costs, or five, does not follow from "2 for $30".
  const count = bundleOf({ ownLead: claim.lead, trail: claim.trail });
  const isOtherCount =
    truth.bundle && count !== truth.bundle && ((count ?? 1) > 1 || first(claim.value) < first(value));
  return isAboveFloor || isAPack || isOtherCount ? UNSURE : contradictedBy(truth, variantsOf(check, truth, truths));
}
