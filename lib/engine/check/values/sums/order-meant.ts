import { first } from "@/lib/engine/check/values/compare";
import { OWN_CLAUSE, QUESTION } from "@/lib/engine/check/values/mentions";
import type { Case } from "@/lib/engine/check/values/standing";
import { counted, type Line, merged, type Order, orderIn } from "./order";
import { multipliersOf } from "./quantity";

const ADDS_TO_THE_REST = /\b(?:with|plus|including|adding|brings?|makes)\b/i;
const CONTINUES = /^\W*(?:and|plus)\b|\b(?:also|add|too|as well|everything|another|my total|grand total)\b/i;
export const MENTIONS_READ = QUESTION + 7;
const MAX_SUMS = 64;

/** What an amount may be the price of. Null when nothing that is listed was named. */
export function orderMeant(check: Case): Order | null {
  const { claim, mentions } = check;
  const said = mentions
    .slice(0, MENTIONS_READ)
    .map(({ text }, at) => orderIn(at === OWN_CLAUSE ? text.replace(claim.value.text, "") : text, check));
  const nearest = said.findIndex(({ lines }) => lines.length > 0);
  if (nearest < 0) return null;
  const linesOf = (parts: Order[]): Line[] => parts.reduce<Line[]>((near, { lines }) => merged(near, lines), []);
  const isSelfContained = nearest === OWN_CLAUSE && !ADDS_TO_THE_REST.test(claim.lead + claim.trail);
  const near = said.slice(0, isSelfContained ? 1 : Math.max(nearest, QUESTION) + 1);
  // Whether earlier turns belong to the order takes understanding, so a sum that leaves them out is not wrong.
  const goesOn = !isSelfContained && (nearest > QUESTION || CONTINUES.test(mentions[QUESTION]?.text ?? ""));
  const isGrown = goesOn && linesOf(said).length > linesOf(near).length;
  const parts = isGrown && claim.roles.includes("total") ? said : near;
  const looseAt = parts.findIndex(({ loose }) => loose.length > 0);
  const lines = counted(
    linesOf(parts),
    said.flatMap((order) => order.lines),
  );
  // "Make that three" may replace the count that was given before it.
  const loose = parts[looseAt]?.loose ?? [];
  const counts = lines.flatMap(({ quantities }) => quantities.map(({ value }) => first(value)));
  const isRecounted =
    looseAt < nearest && counts.length > 0 && loose.some(({ value }) => !counts.includes(first(value)));
  return {
    lines: isRecounted && lines.length === 1 ? lines.map((line) => ({ ...line, quantities: [] })) : lines,
    loose,
    isList: parts.some((part) => part.isList),
    hasUnlisted: parts.some((part) => part.hasUnlisted),
    // What the agent listed before is a choice, and no order.
    isInDoubt:
      isGrown ||
      isRecounted ||
      parts.some((part, at) => part.isInDoubt || (at > QUESTION && at % 2 === 0 && part.isList)),
  };
}

function sumsOfLine({ prices, quantities }: Line, { lines, loose }: Order): number[] {
  const counts = lines.flatMap((line) => line.quantities).map(({ value }) => first(value));
  const shared = loose.filter(({ value }) => !counts.includes(first(value)));
  return prices.flatMap((entry) =>
    [...quantities, ...shared].reduce(
      (sums, quantity) =>
        sums.flatMap((sum) => multipliersOf(quantity, entry).map((times) => sum * times)).slice(0, MAX_SUMS),
      [first(entry.value)],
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
