import { isOffer, isPlan } from "@/lib/engine/check/values/claims";
import { supporting } from "@/lib/engine/check/values/compare";
import { callerValues } from "@/lib/engine/check/values/conversation";
import { OWN_CLAUSE, QUESTION } from "@/lib/engine/check/values/mentions";
import { isDerived, rolesIn } from "@/lib/engine/check/values/recorded/money-roles";
import { rolesOf } from "@/lib/engine/check/values/recorded/tie";
import { type Case, confirmedBy, type Standing, UNLISTED, UNSURE } from "@/lib/engine/check/values/standing";
import { valueKeys } from "@/lib/engine/check/values/terms";
import { isFreeWord } from "@/lib/engine/values/free";
import type { Value } from "@/lib/engine/values/value";
import { entriesWithValue, type FactIndex } from "./fact-index";
import { isOpeningOrClosing, statesHours } from "./hours";
import { checkNamedCharge } from "./named-charge";
import { coverage } from "./narrow";
import { orderIn } from "./order";
import { ordersMeant, sumsOf } from "./readings";
import { checkTotal, mayBeATotal } from "./totals";
import { type Opinion, weigh } from "./weigh";

/** What the documents say of a claim. */
export type Listed = {
  standing: Standing;
  /** The reply or the question names the thing, and the second that the claim's own clause gives its whole name. */
  isNamed: boolean;
  isNamedInFull: boolean;
  /** The fact has a label of its own, and is not a sentence's. */
  isPriceList: boolean;
  isTotal: boolean;
  /** It was compared with all the rates of one fee, and not with the one that applies. */
  isOneOfSeveral?: boolean;
  /** The words of the fact's name. */
  subject: string[];
  /** The prices of the things that are named, and what they come to. */
  operands: Value[];
  sums: number[];
  /** Prices that a reply may have combined: those beside the fact, and of all that the question names. */
  atHand(): Value[];
  besideTheTruth(): Standing;
};

const MAX_BESIDE = 1_000;

/** A list may give its prices with no currency, under a heading that does not say what they are. */
function asBareNumber(check: Case, index: FactIndex): Opinion | null {
  const { claim } = check;
  if (claim.value.kind !== "amount" || !index.shelves.has("number")) return null;
  const opinion = weigh({ ...check, claim: { ...claim, value: { ...claim.value, kind: "number" } } }, index);
  const isNamed = opinion && opinion.binding.namedAt < Infinity && !opinion.binding.stray;
  return isNamed && (opinion.standing.status === "right" || !index.shelves.has("amount")) ? opinion : null;
}

const nearness = (opinion: Opinion | null): number =>
  !opinion || opinion.binding.stray ? Infinity : opinion.binding.namedAt;

/** A lower source is heard only on a subject that the higher one does not have. */
function bestOpinion(check: Case): Opinion | null {
  return check.evidence.lists().reduce<Opinion | null>((higher, index) => {
    if (nearness(higher) === OWN_CLAUSE || higher?.standing.status === "right") return higher;
    const lower = weigh(check, index) ?? asBareNumber(check, index);
    const fillsAGap = nearness(higher) === Infinity && lower?.standing.status === "right";
    return !higher || fillsAGap || nearness(lower) < nearness(higher) ? lower : higher;
  }, null);
}

/**
 * In a call with records of its own, a document's fact is the truth only when the claim's own sentence or the question
 * names all of it. Policies mention many amounts, and one word in common is no tie.
 */
function isSureBesideRecords(check: Case, { binding }: Opinion): boolean {
  const { claim, mentions, evidence } = check;
  const kinds = claim.value.kind === "duration" ? ["duration", "time"] : [claim.value.kind];
  if (!evidence.fields().some(({ value }) => kinds.includes(value.kind))) return true;
  if (isDerived(rolesOf(check)) && !binding.best.some(({ fact }) => isDerived(rolesIn(fact.citation.text))))
    return false;
  const near = [mentions[OWN_CLAUSE], mentions[OWN_CLAUSE + 1], mentions[QUESTION]].flatMap((each) => each ?? []);
  const truths = new Set(binding.best.map(({ fact }) => fact.value.text));
  return truths.size === 1 && binding.namedAt <= QUESTION && binding.best.every((entry) => coverage(entry, near) === 1);
}

function amongRates(standing: Standing): Listed {
  const about = { isNamed: true, isNamedInFull: false, isPriceList: false, isTotal: false, isOneOfSeveral: true };
  return { ...about, standing, subject: [], operands: [], sums: [], atHand: () => [], besideTheTruth: () => UNSURE };
}

/** Null when they say nothing of it. */
export function checkListed(check: Case): Listed | null {
  const { claim, mentions } = check;
  const opinion = bestOpinion(check);
  // Opening hours do not show that a slot is free.
  if (isOffer(claim) && opinion?.binding.best.some((entry) => entry.fact.value.upper || isOpeningOrClosing(entry)))
    return null;
  const isPrice = claim.value.kind === "amount" && !claim.value.upper && !isFreeWord(claim.value);
  // A call with amounts of its own adds those up, and a policy is no price list to order from.
  const isOrdered =
    isPrice &&
    (!check.evidence.fields().some(({ value }) => value.kind === "amount") ||
      opinion?.binding.best.every(({ fact }) => fact.labelled));
  const orders = isOrdered && (opinion?.standing.status !== "right" || mayBeATotal(check)) ? ordersMeant(check) : [];
  const total = checkTotal(check, orders, opinion);
  const operands = orders.at(-1)?.lines.flatMap(({ prices }) => prices.map(({ fact }) => fact.value)) ?? [];
  const found = total ?? opinion?.standing;
  const best = opinion?.binding.best ?? [];
  // "No charge for the estimate" is not about what the caller asked.
  const isOfAnotherThing =
    isFreeWord(claim.value) && nearness(opinion) > OWN_CLAUSE && /^ (?:for|on) (?!it|that|you|this)/i.test(claim.trail);
  const isSure = found?.status !== "wrong" || !opinion || isSureBesideRecords(check, opinion);
  const named = isPrice && (!isSure || !found || found.status === "unsure") ? checkNamedCharge(check) : null;
  if (named) return amongRates(named);
  if (!found || isOfAnotherThing) return null;
  return {
    standing: isSure ? found : UNSURE,
    isNamed: nearness(opinion) < Infinity || total !== null,
    isNamedInFull:
      nearness(opinion) === OWN_CLAUSE && best.some((entry) => coverage(entry, mentions.slice(0, 1)) === 1),
    isPriceList: best.length > 0 && best.every(({ fact }) => fact.labelled),
    isTotal: total !== null,
    subject: best.flatMap(({ subject }) => subject),
    operands: [...operands, ...(best.length <= 2 ? best.map(({ fact }) => fact.value) : [])],
    sums: orders.filter(({ lines, hasUnlisted }) => !hasUnlisted && lines.length > 0).flatMap(sumsOf),
    atHand() {
      const asked = orderIn(check.conversation.caller(0).text, check).lines.flatMap(({ prices }) => prices);
      const beside = (check.evidence.lists()[0]?.shelves.get("amount")?.entries.slice(0, MAX_BESIDE) ?? []).filter(
        ({ fact }) => [...best, ...asked].some((near) => near.fact.citation.text === fact.citation.text),
      );
      return [...best, ...asked, ...beside].map(({ fact }) => fact.value);
    },
    besideTheTruth() {
      const others = statesHours(check) ? [] : supporting(claim, opinion?.binding.wide ?? [], "");
      if (others.length > 0) return confirmedBy(others);
      return nearness(opinion) === OWN_CLAUSE || statesHours(check) ? found : checkUnlisted(check, false);
    },
  };
}

/** A value of these kinds is either on record or made up. */
const MUST_BE_LISTED = new Set(["amount", "percentage", "phone", "address"]);

/** No fact is tied to the claim. Where the documents are all that the agent has, a price that they lack is made up. */
export function checkUnlisted(check: Case, hasRecords: boolean): Standing {
  const { claim, evidence } = check;
  const { value } = claim;
  const lists = evidence.lists();
  if (value.kind === "count" || claim.guessed || isFreeWord(value)) return { status: "no_claim" };
  if (lists.some(({ labelTerms }) => valueKeys(value).some((key) => labelTerms.has(key)))) return confirmedBy([]);
  const timetable =
    value.kind === "time" && !isPlan(claim)
      ? lists.flatMap(({ shelves }) => shelves.get("time")?.entries[0] ?? [])
      : [];
  const mayBeTheCallers =
    value.kind === "phone" && callerValues(check.conversation).some((said) => said.value.kind === "phone");
  const mustBeListed =
    (MUST_BE_LISTED.has(value.kind) && !mayBeTheCallers && !rolesOf(check).includes("difference")) ||
    statesHours(check) ||
    timetable.some(({ fact }) => fact.labelled && !fact.value.upper);
  // Listed under another name, it may be a paraphrase or a neighbour's value.
  const isListed =
    !value.upper && lists.some((index) => supporting(claim, entriesWithValue(index, value), "").length > 0);
  return mustBeListed && !isListed && !hasRecords && evidence.hasDocuments ? UNLISTED : UNSURE;
}
