import { sameValue } from "@/lib/values/same-value";
import { type Binding, bind } from "./bind";
import { type Claim, isPlan } from "./claims";
import { endMeant, isTrueBound, isWithin, supporting } from "./compare";
import { type Entry, entriesWithValue, type FactIndex } from "./fact-index";
import { type Case, confirmedBy, contradictedBy, type Finding, UNLISTED } from "./finding";
import { type Mention, OWN_CLAUSE, QUESTION } from "./mentions";
import { coverage } from "./narrow";
import { contrast, isVague, POLICY_TOPICS } from "./terms";

/** What one source says of a claim. */
export type Opinion = { finding: Finding; binding: Binding };

/** Lengths of time this far apart are about different things, such as a repair and its warranty. */
const MAX_DURATION_RATIO = 20;
const MAX_RIVALS = 50;

function statesHours({ own }: Entry): boolean {
  return own.has("open") || own.has("close");
}

function saidTerms(entry: Entry, mentions: Mention[]): string[] {
  return entry.terms.filter((term) => mentions.some(({ terms }) => terms.has(term)));
}

/** Whether a different value in this entry would really contradict the claim. */
function canContradict({ claim, mentions }: Case, entry: Entry, binding: Binding): boolean {
  const { value, labelled } = entry.fact;
  if (value.kind === "time" && (value.upper || (claim.value.upper && statesHours(entry)))) return true;
  if (isPlan(claim) && binding.namedAt > OWN_CLAUSE && entry.source === "knowledge") return false;
  const near = mentions.slice(0, Math.max(QUESTION, Math.min(binding.namedAt, mentions.length)) + 1);
  const said = saidTerms(entry, near);
  const topics = [...entry.own].filter((term) => POLICY_TOPICS.has(term));
  if (topics.some((topic) => said.includes(topic))) return true;
  if (topics.length > 0) return false;
  const ratio = (value.readings[0] ?? 1) / (claim.value.readings[0] ?? 1);
  if (value.kind === "duration" && Math.max(ratio, 1 / ratio) > MAX_DURATION_RATIO) return false;
  if (labelled || ["amount", "phone", "address"].includes(value.kind)) return true;
  const shared = said.filter((term) => entry.own.has(term) && term !== value.unit);
  return shared.length >= 2 || (shared.length === 1 && entry.own.size <= 3 && value.kind !== "count");
}

/** A fact with the claimed value that accounts for all that was said of the bound one, and more. */
function betterFit({ claim, mentions }: Case, index: FactIndex, bound: Entry): Entry | undefined {
  const explained = saidTerms(bound, mentions);
  return entriesWithValue(index, claim.value)
    .slice(0, MAX_RIVALS)
    .find((rival) => {
      const said = saidTerms(rival, mentions);
      const isNamed = rival.fact.labelled ? coverage(rival, mentions) === 1 : coverage(rival, mentions) > 0;
      const isOtherSubject = rival.fact.subject !== bound.fact.subject;
      return (
        isNamed && isOtherSubject && said.length > explained.length && explained.every((term) => said.includes(term))
      );
    });
}

/** A passing word in the reply can name the wrong subject; the question then still holds the right one. */
function answersTheQuestion(check: Case, index: FactIndex, binding: Binding): Entry[] {
  const { claim, mentions, conversation } = check;
  const isAlone = conversation.agent(0).values.filter(({ kind }) => kind === claim.value.kind).length <= 1;
  const own = mentions.slice(OWN_CLAUSE, OWN_CLAUSE + 1);
  const isPassing = (entry: Entry): boolean =>
    entry.subject.every(isVague) ||
    (coverage(entry, own) < 1 && !entry.subject.some((term) => own[0]?.topic().includes(term)));
  if (binding.namedAt >= QUESTION || !isAlone || !binding.best.every(isPassing)) return [];
  const asked = bind(claim, mentions, index, QUESTION);
  const isSameSubject = asked?.best.some((entry) =>
    binding.best.some(({ subject }) => subject.some((term) => entry.subject.includes(term) && !isVague(term))),
  );
  if (!asked || asked.stray || asked.namedAt === Infinity || isSameSubject) return [];
  return supporting(claim, asked.best, conversation.caller(0).text);
}

function sameRole(claim: Claim, entries: Entry[]): Entry[] {
  const alike = entries.filter(({ fact }) => (fact.bound === "limit") === (claim.bound === "limit"));
  return alike.length > 0 && (claim.bound !== "limit" || claim.value.kind === "amount") ? alike : entries;
}

/** With no subject named, the facts still bind when they are one thing, or one detail of several results. */
function isOneThing({ best }: Binding): boolean {
  const [first] = best;
  if (!first || ["phone", "address", "time"].includes(first.fact.value.kind)) return true;
  const all = (part: "subject" | "qualifier"): boolean => best.every(({ fact }) => fact[part] === first.fact[part]);
  return all("subject") || (first.fact.qualifier !== null && all("qualifier")) || first.source === "tool";
}

function whenSupported(check: Case, binding: Binding, support: Entry[]): Finding | null {
  const isAnonymous = support.every(
    ({ subject, source }) => subject.length === 0 || (source !== "knowledge" && binding.namedAt === Infinity),
  );
  // Another value of the same record, such as its departure time, shows which one is meant.
  const near = check.mentions.slice(0, QUESTION);
  const isPinned = support.every((entry) => saidTerms(entry, near).some((term) => term.includes(":")));
  const isDoubtful = (binding.stray && !isPinned) || (binding.namedAt === Infinity && !isOneThing(binding));
  if (!isDoubtful || isAnonymous || check.claim.value.kind !== "amount") return confirmedBy(support);
  // Some price on a list is near any guess, so only an exact one leaves room for doubt.
  return support.some(({ fact }) => sameValue(check.claim.value, fact.value)) ? { status: "unsure" } : null;
}

function whenUnsupported(check: Case, index: FactIndex, binding: Binding, entries: Entry[]): Finding | null {
  const { claim, conversation } = check;
  const rival = entries[0] && binding.namedAt < Infinity ? betterFit(check, index, entries[0]) : undefined;
  const support = rival ? [rival] : answersTheQuestion(check, index, binding);
  if (support.length > 0) return confirmedBy(support);
  const truths = entries.filter((entry) => canContradict(check, entry, binding));
  const [truth] = truths;
  const isAnonymous = truth?.subject.length === 0;
  if (!truth || (binding.stray && !isAnonymous) || (binding.namedAt === Infinity && !isOneThing(binding))) return null;
  if (truths.some((entry) => isTrueBound(claim, entry))) return confirmedBy([]);
  const { value, bound } = truth.fact;
  // A time within opening hours, or a date within a season, is a plan and not a statement of the hours.
  if (
    ["time", "date"].includes(value.kind) &&
    value.upper &&
    !claim.value.upper &&
    endMeant(claim, conversation.caller(0).text) === null
  ) {
    return truths.some(({ fact }) => isWithin(claim.value, fact.value)) ? { status: "no_claim" } : { status: "unsure" };
  }
  const isAboveFloor =
    bound === "floor" && claim.bound !== "floor" && (claim.value.readings[0] ?? 0) > (value.readings[0] ?? 0);
  return isAboveFloor ? { status: "unsure" } : contradictedBy(truth);
}

/** Null when this source has nothing to say of the claim. */
export function weigh(check: Case, index: FactIndex): Opinion | null {
  const { claim, mentions, conversation } = check;
  const binding = bind(claim, mentions, index);
  if (!binding) return null;
  const isPlain = /\b(?:regular|standard|conventional|plain|normal)\b/i.test(claim.lead);
  const spansOptions = (claim.value.upper && claim.value.kind !== "time") || claim.bound === "floor";
  const exactInClause = isPlain ? binding.wide.filter((entry) => coverage(entry, mentions.slice(0, 1)) === 1) : [];
  // "Open 8 to 6" joins two facts, when the document gives opening and closing apart.
  const hours =
    claim.value.kind === "time" && claim.value.upper
      ? (index.shelves.get("time")?.entries.filter((entry) => !entry.fact.value.upper && statesHours(entry)) ?? [])
      : [];
  const candidates = sameRole(claim, [
    ...hours,
    ...binding.best,
    ...exactInClause,
    ...(spansOptions ? binding.wide : []),
  ]);
  const own = mentions[OWN_CLAUSE]?.terms ?? new Set<string>();
  const entries = candidates.filter((entry) => !contrast(entry.own, own));
  const support = supporting(claim, entries, conversation.caller(0).text);
  if (support.length > 0) {
    const supported = whenSupported(check, binding, support);
    return supported && { finding: supported, binding };
  }
  // The rear pads at the front pads' price, or Saturday's hours given for Sunday.
  const isBorrowed =
    entries.length === 0 &&
    supporting(claim, candidates, "").length > 0 &&
    (claim.value.kind !== "time" || claim.value.upper);
  const finding = isBorrowed ? UNLISTED : whenUnsupported(check, index, binding, entries);
  return finding && { finding, binding };
}
