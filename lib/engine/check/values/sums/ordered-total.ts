import { first } from "@/lib/engine/check/values/compare";
import type { Entry } from "@/lib/engine/check/values/listed/entry";
import { type Mention, OWN_CLAUSE, QUESTION } from "@/lib/engine/check/values/mentions";
import { isRate } from "@/lib/engine/check/values/periods";
import { type Case, isRight, type Opinion, type Standing, UNSURE } from "@/lib/engine/check/values/standing";
import { variantsAmong } from "@/lib/engine/check/values/variants";
import { findValues } from "@/lib/engine/values/find-values";
import { distinct, isAdjusted, matching, writtenLike } from "./arithmetic";
import { MENTIONS_READ, type Order, orderMeant } from "./order";
import { isPartOfName, isUnitPrice, multipliersOf, type Quantity, quantitiesIn } from "./quantity";

const SAYS_TOTAL = /\b(?:total(?:s|ing)?|(?:al)?together|combined|for both|in all)\b/i;
/** An "and" that opens a question joins nothing. */
const JOINS = /[&+]|\b(?:plus|with)\b|\w\W+and\b/i;
const MAX_SUMS = 64;

const quantitiesOf = ({ lines, loose }: Order): Quantity[] => [...lines.flatMap((line) => line.quantities), ...loose];

/** All that each line of the order can come to. */
function lineSumsOf({ lines, loose }: Order): number[][] {
  const counts = lines.flatMap((line) => line.quantities).map(({ value }) => first(value));
  const shared = loose.filter(({ value }) => !counts.includes(first(value)));
  return lines.map(({ prices, quantities }) =>
    prices.flatMap((entry) =>
      [...quantities, ...shared].reduce(
        (some, quantity) =>
          some.flatMap((sum) => multipliersOf(quantity, entry).map((times) => sum * times)).slice(0, MAX_SUMS),
        [first(entry.value)],
      ),
    ),
  );
}

/** All that the order can come to: one sum when its words leave no choice, and none when they leave too many. */
export function sumsOf(order: Order): number[] {
  let totals = [0];
  for (const sums of lineSumsOf(order)) {
    totals = distinct(totals.flatMap((total) => sums.map((sum) => total + sum)));
    if (totals.length > MAX_SUMS) return [];
  }
  return totals;
}

/** "3 × $50 + $20", for an order that has one sum. */
function workingOf(order: Order): string {
  const sums = lineSumsOf(order);
  return order.lines
    .flatMap(({ prices }, at) =>
      prices.slice(0, 1).map(({ value }) => {
        const times = Number(((sums[at]?.[0] ?? 0) / first(value)).toFixed(2));
        return times && times !== 1 ? `${times} × ${value.text}` : value.text;
      }),
    )
    .join(" + ");
}

/** Nothing is added or multiplied, so the thing's own price decides. */
function isJustOne({ lines, loose, isList, hasUnlisted }: Order, saysTotal: boolean, tied?: Entry): boolean {
  if (isList || (saysTotal && (lines.length > 1 || hasUnlisted))) return false;
  return lines.every(({ prices, quantities }) =>
    [...quantities, ...loose].every(
      (quantity) =>
        (tied && isPartOfName(quantity.value, tied)) ||
        prices.every((entry) => multipliersOf(quantity, entry).every((times) => times === 1)),
    ),
  );
}

/** Nothing could make the true total differ from the sum, so a repair may be held to it. */
function isExact(order: Order, check: Case): boolean {
  const isOpen = ({ prices, quantities }: Order["lines"][number]): boolean =>
    prices.some(
      (entry) =>
        entry.value.upper ||
        entry.bound ||
        entry.bundle ||
        (isUnitPrice(entry) && quantities.length + order.loose.length === 0),
    );
  const isAChoice = /\b(?:or|instead|not|without|versus)\b/i.test(check.mentions[QUESTION]?.text ?? "");
  // "7 nights or more get 10% off".
  const mayEarnADiscount = (check.evidence.lists()[0]?.shelves.get("percentage")?.entries.slice(0, 20) ?? [])
    .flatMap(({ citation }) => findValues(citation.text))
    .some((least) =>
      quantitiesOf(order).some(({ value }) => value.kind === least.kind && first(value) >= first(least)),
    );
  return !(
    order.hasUnlisted ||
    order.isInDoubt ||
    order.lines.some(isOpen) ||
    isAChoice ||
    mayEarnADiscount ||
    isAdjusted(check)
  );
}

/** Checks an amount as the price of several things, or of several of one. Null when it is not given as that. */
function checkTotal(check: Case, order: Order, opinion: Opinion<Entry> | null): Standing | null {
  const { claim, conversation, mentions } = check;
  const prices = order.lines.flatMap((line) => line.prices);
  const [entry] = prices;
  // "$30 a month" is the price of one for three months, but may be the price of all for three users.
  const mayBeForAll =
    /^ (?:an?|per) (?:hour|day|night|week|month|year)\b/i.test(claim.trail) &&
    !quantitiesOf(order).some(({ value }) => value.kind === "duration");
  if (!entry || (isRate(claim) && !mayBeForAll)) return null;
  if (prices.some(({ unsettled }) => unsettled)) return isRight(opinion) ? null : UNSURE;
  // A bundle's own price is right or wrong by the count that is said with it.
  if (order.lines.length === 1 && entry.bundle && first(entry.value) === first(claim.value)) return null;

  const own = mentions[OWN_CLAUSE]?.text.replace(claim.value.text, "") ?? "";
  const isWhole = !isRate(claim) && !claim.bound;
  const isAlone = conversation.agent(0).values.filter(({ kind }) => kind === "amount").length <= 1;
  const saysTotal = isWhole && SAYS_TOTAL.test(isAlone ? `${claim.sentence.text} ${conversation.caller(0).text}` : own);
  const isTheTotal = saysTotal || (isWhole && quantitiesIn(own).length > 0);
  const isTheAnswer = isTheTotal || (isWhole && isAlone);
  const isListed = isRight(opinion);
  const isOfOne = isJustOne(order, saysTotal, opinion?.tied[0]);
  if (isListed && (isOfOne || !isTheAnswer)) return null;

  const sums = sumsOf(order);
  const [expected] = sums.length === 1 && !isOfOne && isExact(order, check) ? sums : [];
  const fair = sums.filter((sum) => !prices.some(({ value }) => first(value) === sum));
  const said = order.hasUnlisted ? undefined : matching(claim, entry.value, fair);
  if (said) {
    const things = order.lines.map((line) => line.prices);
    const variants = claim.bound ? [] : variantsAmong(check, things);
    return { status: "right", confirmed: [writtenLike(entry.value, said)], citation: entry.citation, variants };
  }
  // "Mulch is $90" and "$400 a month" may be for one or for all.
  if (isOfOne || (!isTheAnswer && order.lines.length > 1)) return null;
  if (expected && (isTheTotal || (isTheAnswer && !isListed)))
    return {
      status: "wrong",
      truth: writtenLike(entry.value, expected),
      citation: entry.citation,
      working: workingOf(order),
    };
  return expected || !isListed || saysTotal ? UNSURE : null;
}

/** `opinion` is what the documents say of the amount as one thing's price. Null when it is no more than that. */
export function checkOrderedTotal(check: Case, opinion: Opinion<Entry> | null): Standing | null {
  // A call with amounts of its own adds those up, and a policy is no price list to order from.
  const isFromAList = !check.evidence.hasRecordsOf("amount") || opinion?.tied.every(({ fact }) => fact.labelled);
  // Most replies give one price for one thing, and are spared the reading of an order.
  const mayBeATotal = ({ text }: Mention): boolean =>
    SAYS_TOTAL.test(text) || JOINS.test(text) || quantitiesIn(text).length > 0;
  const isWorthIt = !isRight(opinion) || check.mentions.slice(0, MENTIONS_READ).some(mayBeATotal);
  const order = isFromAList && isWorthIt ? orderMeant(check) : null;
  return order && checkTotal(check, order, opinion);
}
