import { OWN_CLAUSE, QUESTION } from "@/lib/engine/check/values/mentions";
import type { Case } from "@/lib/engine/check/values/standing";
import { counted, type Line, merged, type Order, orderIn } from "./order";
import { first, multipliersOf, type Quantity } from "./quantity";

const ADDS_TO_THE_REST = /\b(?:with|plus|including|adding|brings?|makes)\b/i;
const CONTINUES = /^\W*(?:and|plus)\b|\b(?:also|add|too|as well|everything|another|my total|grand total)\b/i;
export const EARLIER_MENTIONS = 6;
const MAX_SUMS = 64;

const isACount = ({ value }: Quantity): boolean => value.kind === "count" || value.kind === "number";

/** What an amount may be the price of, narrowest first. There are several when earlier turns may belong to it. */
export function ordersMeant(check: Case): Order[] {
  const { claim, mentions } = check;
  const said = mentions
    .slice(0, QUESTION + 1 + EARLIER_MENTIONS)
    .map(({ text }, at) => orderIn(at === OWN_CLAUSE ? text.replace(claim.value.text, "") : text, check));
  const all = said.flatMap(({ lines }) => lines);
  const isSelfContained = !!said[OWN_CLAUSE]?.lines.length && !ADDS_TO_THE_REST.test(claim.lead + claim.trail);
  const nearest = said.findIndex(({ lines }) => lines.length > 0);
  if (nearest < 0) return [];
  const reach = isSelfContained ? OWN_CLAUSE : Math.max(nearest, QUESTION);
  const upTo = (end: number): Order => {
    const parts = said.slice(0, end + 1);
    const lines = parts.reduce<Line[]>((near, { lines: far }) => merged(near, far), []);
    // A count for one of several things asked about is not a count of this one.
    const sources = isSelfContained && (said[QUESTION]?.lines.length ?? 0) <= 1 ? said.slice(0, QUESTION + 1) : parts;
    const looseAt = sources.findIndex((order) => order.loose.length > 0);
    const loose = sources[looseAt]?.loose ?? [];
    // "Make that three" replaces the count that was given before it.
    const isRecounted = looseAt >= 0 && looseAt < nearest && lines.length === 1 && loose.some(isACount);
    const kept = ({ prices, quantities }: Line): Line => ({
      prices,
      quantities: quantities.filter((quantity) => !(isRecounted && isACount(quantity))),
    });
    return {
      lines: counted(lines, all).map(kept),
      loose,
      isList: parts.some((part) => part.isList),
      hasUnlisted: parts.some((part) => part.hasUnlisted),
      isInDoubt: parts.some((part) => part.isInDoubt),
    };
  };
  const narrowest = upTo(reach);
  if (isSelfContained || (nearest <= QUESTION && !CONTINUES.test(mentions[QUESTION]?.text ?? ""))) return [narrowest];
  const widest = upTo(said.length - 1);
  return widest.lines.length > narrowest.lines.length ? [narrowest, widest] : [narrowest];
}

function isRestated(a: Quantity, b: Quantity): boolean {
  return first(a.value) === first(b.value);
}

function sumsOfLine({ prices, quantities }: Line, { lines, loose }: Order): number[] {
  const shared = loose.filter(
    (quantity) => !lines.some((line) => line.quantities.some((own) => isRestated(own, quantity))),
  );
  return prices.flatMap((entry) =>
    [...quantities, ...shared].reduce(
      (sums, quantity) =>
        sums.flatMap((sum) => multipliersOf(quantity, entry).map((times) => sum * times)).slice(0, MAX_SUMS),
      [first(entry.fact.value)],
    ),
  );
}

/** All that the order can come to: one sum when its words leave no choice, and none when they leave too many. */
export function sumsOf(order: Order): number[] {
  let totals = [0];
  for (const line of order.lines) {
    const sums = [...new Set(sumsOfLine(line, order))];
    if (totals.length * sums.length > MAX_SUMS) return [];
    totals = [...new Set(totals.flatMap((total) => sums.map((sum) => Math.round((total + sum) * 100) / 100)))];
  }
  return totals;
}
