import { matching, writtenLike } from "@/lib/engine/check/values/arithmetic";
import { OWN_CLAUSE, QUESTION } from "@/lib/engine/check/values/mentions";
import type { Case, Standing } from "@/lib/engine/check/values/standing";
import { isExact } from "./exact-total";
import { type Order, orderIn } from "./order";
import { first, isPartOfName, multipliersOf, quantitiesIn } from "./quantity";
import { EARLIER_MENTIONS, sumsOf } from "./readings";
import type { Opinion } from "./weigh";

const SAYS_TOTAL = /\b(?:total(?:s|ing)?|(?:al)?together|combined|for both|in all)\b/i;
const JOINS = /[,;&+]|\b(?:and|plus|with)\b/i;
/** The comma in "Hi, how much…" joins nothing. */
const OPENER = /^(?:\W*(?:hi|hello|hey|yes|yeah|ok|okay|sure|well|so|and|thanks)\b){1,4}\W*/i;
const IS_A_RATE = /^ ?(?:each\b|apiece|per\b|an? \p{L}+|\/)/iu;

/** "$30 a month" is the price of one for three months, but may be the price of all for three users. */
function isPerUnit(trail: string, { lines, loose }: Order): boolean {
  const quantities = [...lines.flatMap((line) => line.quantities), ...loose];
  const isForATime = quantities.some(({ value }) => value.kind === "duration");
  return IS_A_RATE.test(trail) && (isForATime || !/^ (?:an?|per) (?:hour|day|night|week|month|year)\b/i.test(trail));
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
  if (quantitiesIn(own).length > 0 || /\bcomes? to $/i.test(claim.lead)) return "total";
  return isAlone && orderIn(own, check).lines.length !== 1 ? "answer" : null;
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

/** Most replies give one price for one thing, and are spared the reading of an order. */
export function mayBeATotal({ claim, conversation, mentions }: Case): boolean {
  const asked = conversation.caller(0).text;
  if (SAYS_TOTAL.test(`${claim.sentence.text} ${asked}`)) return true;
  const texts = mentions.slice(0, QUESTION + 1 + EARLIER_MENTIONS).map(({ text }) => text);
  return texts.some((text) => JOINS.test(text.replace(OPENER, "")) || quantitiesIn(text).length > 0);
}

/** Checks an amount as the price of several things, or of several of one. Null when it is not given as that. */
export function checkTotal(check: Case, orders: Order[], opinion: Opinion | null): Standing | null {
  const { claim, conversation } = check;
  const [order] = orders;
  const prices = orders.flatMap(({ lines }) => lines).flatMap((line) => line.prices);
  const [entry] = prices;
  if (!order || !entry || isPerUnit(claim.trail, order)) return null;
  const role = roleOf(check);
  const saysTotal = role === "total" && SAYS_TOTAL.test(`${claim.sentence.text} ${conversation.caller(0).text}`);
  const isOnePrice = (sum: number): boolean => prices.some(({ fact }) => first(fact.value) === sum);
  const isOfOne = (saysTotal ? orders : [order]).every((each) => isJustOne(each, opinion, saysTotal));
  const isListed = opinion?.standing.status === "right";
  if (isListed && (isOfOne || role === null)) return null;

  const citation = { source: entry.source, ...entry.fact.citation };
  const sums = orders.flatMap(sumsOf);
  const [expected] = sums.length === 1 && !isOfOne && isExact(order, check) ? sums : [];
  // A count that stands apart from several things is for all of them, or else it is anyone's guess.
  const fair = order.isList && order.loose.length > 0 ? [Math.max(...sums)] : sums;
  const said = matching(claim, entry.fact.value, expected ? sums : fair.filter((sum) => !isOnePrice(sum)));
  if (said && !order.hasUnlisted)
    return { status: "right", confirmed: [writtenLike(entry.fact.value, said)], citation };
  // "Mulch is $90" and "$400 a month" may be for one or for all.
  const mayBeEither = order.lines.length === 1 && !claim.guessed;
  if (isOfOne || (role === null && !mayBeEither)) return null;
  if (expected && role && (role === "total" || !isListed))
    return { status: "wrong", truth: writtenLike(entry.fact.value, expected), citation };
  return expected || !isListed || saysTotal ? { status: "unsure" } : null;
}
