import { findValues } from "@/lib/values/find-values";
import type { Value } from "@/lib/values/value";
import { isAdjusted, matching, writtenLike } from "./arithmetic";
import { supporting } from "./compare";
import { type Entry, entriesWithValue } from "./fact-index";
import { type Case, confirmedBy, contradictedBy, type Finding } from "./finding";
import { OWN_CLAUSE, QUESTION } from "./mentions";
import { lacksItsCount, type Order, orderIn } from "./order";
import { first, isPartOfName, isUnitPrice, multipliersOf, quantitiesIn } from "./quantity";
import { sumsOf } from "./readings";
import type { Opinion } from "./weigh";

const SAYS_TOTAL = /\b(?:total(?:s|ing)?|(?:al)?together|combined|for both|in all)\b/i;
const IS_A_RATE = /^ ?(?:each\b|apiece|per\b|an? \p{L}+|\/)/iu;

/** A listed discount for this much of something, such as "7 nights or more get 10% off". */
function mayEarnADiscount({ lines, loose }: Order, { evidence }: Case): boolean {
  const bought = [...lines.flatMap(({ quantities }) => quantities), ...loose].map(({ value }) => value);
  return (evidence.knowledge.shelves.get("percentage")?.entries ?? []).slice(0, 20).some(({ fact }) => {
    const { text } = fact.citation;
    const isReached = (least: Value): boolean =>
      bought.some((value) => value.kind === least.kind && first(value) >= first(least));
    return /\b(?:discount|off|save)\b/i.test(text) && findValues(text).some(isReached);
  });
}

function isExact(order: Order, check: Case): boolean {
  const prices = order.lines.flatMap((line) => line.prices);
  const isFixed = prices.every(({ fact }) => !fact.value.upper && fact.bound === null);
  const isOneCurrency = new Set(prices.flatMap(({ fact }) => fact.value.unit ?? [])).size <= 1;
  const isAChoice = /\b(?:or|instead|not|without|versus)\b/i.test(check.mentions[QUESTION]?.text ?? "");
  const isPlain =
    !order.hasUnlisted && !order.isInDoubt && !isAChoice && !isAdjusted(check) && !mayEarnADiscount(order, check);
  const isCounted = order.loose.length > 0 || !order.lines.some(lacksItsCount);
  return isCounted && isFixed && isOneCurrency && isPlain;
}

/** Whether the amount is given as the price of the whole order: in so many words, or by being the only answer. */
function roleOf(check: Case): "total" | "answer" | null {
  const { claim, conversation, mentions } = check;
  if (IS_A_RATE.test(claim.trail) || /\beach\b/i.test(claim.lead) || claim.bound) return null;
  const own = mentions[OWN_CLAUSE]?.text.replace(claim.value.text, "") ?? "";
  const isAlone = conversation
    .agent(0)
    .values.every(({ kind, start }) => kind !== "amount" || start === claim.value.start);
  if (SAYS_TOTAL.test(own) || (isAlone && SAYS_TOTAL.test(`${claim.sentence.text} ${conversation.caller(0).text}`)))
    return "total";
  if (quantitiesIn(own).length > 0) return "total";
  return isAlone && orderIn(own, check).lines.length !== 1 ? "answer" : null;
}

/** A tool that gives a total has done the sum itself, and knows of taxes and offers that the list does not. */
function checkQuotedTotal({ claim, evidence }: Case): Finding | null {
  const totals = (evidence.tools.shelves.get("amount")?.entries ?? []).filter(({ fact }) =>
    /\btotal\b/i.test(`${fact.subject} ${fact.qualifier}`),
  );
  const [latest] = totals;
  const support = supporting(claim, totals, "");
  if (!latest || support.length > 0) return latest ? confirmedBy(support) : null;
  return totals.length === 1 && evidence.isAnsweredWithin(0, latest) ? contradictedBy(latest) : { status: "unsure" };
}

/** A tool's plain "price" may be for one or for all, unless the knowledge lists it too. */
function mayBeForAll(entry: Entry, { evidence }: Case): boolean {
  return (
    !isUnitPrice(entry) &&
    entry.source === "tool" &&
    entriesWithValue(evidence.knowledge, entry.fact.value).length === 0
  );
}

/** Nothing is added or multiplied, so the thing's own price decides. */
function isJustOne({ lines, loose, isList, hasUnlisted }: Order, opinion: Opinion | null, saysTotal: boolean): boolean {
  if (isList || (saysTotal && (lines.length > 1 || hasUnlisted))) return false;
  const bound = opinion?.binding.best[0];
  return lines.every(({ prices, quantities }) =>
    [...quantities, ...loose].every(
      (quantity) =>
        (bound && isPartOfName(quantity.value, bound)) ||
        prices.every((entry) => multipliersOf(quantity, entry).every((times) => times === 1)),
    ),
  );
}

/** Checks an amount as the price of several things, or of several of one. Null when it is not given as that. */
export function checkTotal(check: Case, orders: Order[], opinion: Opinion | null): Finding | null {
  const { claim, conversation } = check;
  const [order] = orders;
  const prices = orders.flatMap(({ lines }) => lines).flatMap((line) => line.prices);
  const [entry] = prices;
  if (!order || !entry || /^ (?:each|apiece)\b/i.test(claim.trail)) return null;
  const role = roleOf(check);
  const saysTotal = role === "total" && SAYS_TOTAL.test(`${claim.sentence.text} ${conversation.caller(0).text}`);
  const isOnePrice = (sum: number): boolean => prices.some(({ fact }) => first(fact.value) === sum);
  const isOfOne = (saysTotal ? orders : [order]).every((each) => isJustOne(each, opinion, saysTotal));
  const isListed = opinion?.finding.status === "right";
  const isQuoted = prices.some((price) => mayBeForAll(price, check));
  const isLive = isListed && opinion.binding.best.every((best) => mayBeForAll(best, check));
  if (isListed && (isOfOne || role === null || isLive)) return null;
  const quoted = role && !isOfOne ? checkQuotedTotal(check) : null;
  if (quoted) return quoted;

  const citation = { source: entry.source, ...entry.fact.citation };
  const sums = orders.flatMap(sumsOf);
  const [expected] = sums.length === 1 && !isOfOne && !isQuoted && isExact(order, check) ? sums : [];
  const said = matching(claim, entry.fact.value, expected ? sums : sums.filter((sum) => !isOnePrice(sum)));
  if (said && !order.hasUnlisted)
    return { status: "right", confirmed: [writtenLike(entry.fact.value, said)], citation };
  // "$400 a month" may be for one user or for all fifteen.
  const mayBeEither = order.lines.length === 1 && /^ (?:a|per) (?:week|month|year)\W*$/i.test(claim.trail);
  if (isOfOne || (role === null && !mayBeEither)) return null;
  if (expected && role && (role === "total" || !isListed))
    return { status: "wrong", truth: writtenLike(entry.fact.value, expected), citation };
  return expected || !isListed || saysTotal ? { status: "unsure" } : null;
}
