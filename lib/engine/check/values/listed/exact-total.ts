import { isAdjusted } from "@/lib/engine/check/values/arithmetic";
import { QUESTION } from "@/lib/engine/check/values/mentions";
import type { Case } from "@/lib/engine/check/values/standing";
import { findValues } from "@/lib/engine/values/find-values";
import type { Value } from "@/lib/engine/values/value";
import { lacksItsCount, type Order } from "./order";
import { first } from "./quantity";

/** A listed discount for this much of something, such as "7 nights or more get 10% off". */
function mayEarnADiscount({ lines, loose }: Order, { evidence }: Case): boolean {
  const bought = [...lines.flatMap(({ quantities }) => quantities), ...loose].map(({ value }) => value);
  return (evidence.lists()[0]?.shelves.get("percentage")?.entries ?? []).slice(0, 20).some(({ fact }) => {
    const { text } = fact.citation;
    const isReached = (least: Value): boolean =>
      bought.some((value) => value.kind === least.kind && first(value) >= first(least));
    return /\b(?:discount|off|save)\b/i.test(text) && findValues(text).some(isReached);
  });
}

/** Nothing could make the true total differ from the sum, so a repair may be held to it. */
export function isExact(order: Order, check: Case): boolean {
  const prices = order.lines.flatMap((line) => line.prices);
  const isFixed = prices.every(({ fact }) => !fact.value.upper && fact.bound === null);
  const isOneCurrency = new Set(prices.flatMap(({ fact }) => fact.value.unit ?? [])).size <= 1;
  const isAChoice = /\b(?:or|instead|not|without|versus)\b/i.test(check.mentions[QUESTION]?.text ?? "");
  const isPlain =
    !order.hasUnlisted && !order.isInDoubt && !isAChoice && !isAdjusted(check) && !mayEarnADiscount(order, check);
  const isCounted = order.loose.length > 0 || !order.lines.some(lacksItsCount);
  return isCounted && isFixed && isOneCurrency && isPlain;
}
