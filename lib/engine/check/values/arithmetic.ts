import { sameValue } from "@/lib/engine/values/same-value";
import type { Meaning, Value } from "@/lib/engine/values/value";
import type { Claim } from "./claims";
import { isRounding } from "./compare";
import { callerValues } from "./conversation";
import type { Case, Finding } from "./finding";
import { QUESTION } from "./mentions";
import { coverage } from "./narrow";
import { lacksItsCount, type Order } from "./order";
import { first } from "./quantity";
import { sumsOf } from "./readings";

const ADDS_ALL = /\b(?:together|altogether|both|combined|total)\b/i;
const ADDS = /\b(?:in all|all in|sum|adds? up|comes? (?:out )?to|brings?|makes|goes up|including|plus|with|and|so)\b/i;
const SUBTRACTS =
  /\b(?:sav(?:e|es|ing|ings)|difference|more|less|extra|additional|cheaper|after|remaining|left|minus|off|discount\w*|leav\w+|(?<!you |to )balance|owe|drops?|down|reduc\w+|lower\w*|credit|rebate|coupon|voucher)\b/i;
const MAX_OPERANDS = 6;

const wordsOf = ({ claim, conversation }: Case): string => `${claim.sentence.text} ${conversation.caller(0).text}`;
const sumOf = (amounts: number[]): number => amounts.reduce((sum, amount) => sum + amount, 0);

export function writtenLike(model: Value, amount: number): string {
  const digits = amount.toLocaleString("en-US", {
    minimumFractionDigits: Number.isInteger(amount) ? 0 : 2,
    maximumFractionDigits: 2,
  });
  return /\d/.test(model.text) ? model.text.replace(/\d(?:[\d.,]*\d)?/, digits) : digits;
}

/** The result that the claim gives, exactly or honestly rounded, in the currency of `model`. */
export function matching({ value, hedged }: Claim, model: Value, results: number[]): number | undefined {
  const meaning = (result: number): Meaning => ({ kind: "amount", readings: [result], unit: model.unit });
  // With many results to choose from, any round number would be near one.
  const mayRound = hedged && results.length <= 12;
  return (
    results.find((result) => sameValue(value, meaning(result))) ??
    results.find((result) => isRounding(value, meaning(result), mayRound))
  );
}

function ratesOf({ conversation, evidence, mentions }: Case): number[] {
  const listed = [evidence.tools, evidence.knowledge]
    .flatMap((index) => index.shelves.get("percentage")?.entries.slice(0, 20) ?? [])
    .filter((entry) => coverage(entry, mentions.slice(0, QUESTION + 1)) > 0)
    .map(({ fact }) => fact.value);
  const said = [...conversation.agent(0).values, ...callerValues(conversation).map(({ value }) => value)];
  return [...said.filter(({ kind }) => kind === "percentage"), ...listed].slice(0, 4).map((rate) => first(rate) / 100);
}

/** The call speaks of something that is taken off a price, or put on it. */
export function isAdjusted(check: Case): boolean {
  return SUBTRACTS.test(wordsOf(check)) || /%|\b(?:percent|tax|vat|tip|deposit)\b/i.test(wordsOf(check));
}

/** For a price that has no noun to bind a count to, such as a tool's. */
function countsSaid({ conversation }: Case): number[] {
  const said = [...conversation.agent(0).values, ...callerValues(conversation).map(({ value }) => value)];
  const counts = said
    .filter(({ kind, upper }) => ["count", "number", "duration", "measure"].includes(kind) && !upper)
    .map((value) => first(value) / (value.scale ?? 1));
  return [...new Set(counts)].filter((count) => count > 1 && count <= 1_000).slice(0, 4);
}

function countsImplied(words: string): number[] {
  return [
    ...(/\b(?:both|pair|twice|round[ -]trip|each way|and back)\b/i.test(words) ? [2] : []),
    ...(/\b(?:a|per|the|full) year\b|\bannual/i.test(words) ? [12] : []),
  ];
}

function multiplied(amounts: number[], counts: number[]): number[] {
  return amounts.flatMap((amount) => counts.map((count) => amount * count));
}

/** Checks an amount as a difference, a share, or the sum of `settled`: the reply's amounts already found right. */
export function checkArithmetic(check: Case, orders: Order[], settled: Value[]): Finding | null {
  const { claim, conversation, evidence } = check;
  const lines = orders.at(-1)?.lines ?? [];
  const live = evidence.tools.shelves.get("amount")?.entries.slice(0, 2) ?? [];
  const known = [...lines.flatMap(({ prices }) => prices), ...live].map(({ fact }) => fact.value);
  const callers = callerValues(conversation).flatMap(({ value }) =>
    value.kind === "amount" && !sameValue(value, claim.value) ? value : [],
  );
  const values = [...settled, ...known, ...callers];
  const model = known[0] ?? values[0];
  if (!model) return null;
  const operands = [...new Set(values.map(first))].slice(0, MAX_OPERANDS);
  const words = wordsOf(check);
  const isListed = lines.some(({ prices }) => prices.some(({ source }) => source === "knowledge"));
  // A fee "per ticket" has no count of its own, and takes that of the seats.
  const uncounted = lines.filter(lacksItsCount).flatMap(({ prices }) => prices.map(({ fact }) => first(fact.value)));
  const products = [
    ...multiplied(isListed ? uncounted : operands, countsSaid(check)),
    ...multiplied(lines.length > 1 && isListed ? [] : operands, countsImplied(words)),
  ];
  // The price of one is no part of the total for several.
  const unitPrices = lines
    .filter(({ quantities }) => quantities.some(({ value }) => first(value) > 1))
    .flatMap(({ prices }) => prices.map(({ fact }) => first(fact.value)));
  const items = settled.map(first).filter((amount) => !unitPrices.includes(amount));
  const isItemised = items.length > 1 && items.length >= (orders[0]?.lines.length ?? 0);
  const parts = isItemised ? items : isListed ? [] : operands;
  const sums = ADDS_ALL.test(words) || ADDS.test(words) ? [sumOf(parts)] : [];
  const bases = [...operands, ...products, ...sums, ...orders.flatMap(sumsOf)];
  const differences = SUBTRACTS.test(words) ? bases.flatMap((base) => operands.map((operand) => base - operand)) : [];
  const shares = ratesOf(check).flatMap((rate) =>
    bases.flatMap((base) => [base * rate, base * (1 + rate), base * (1 - rate)]),
  );
  const results = [...products, ...sums, ...differences, ...shares]
    .map((result) => Math.round(result * 100) / 100)
    // An operand alone is no sum: it would pass one row's price for another's.
    .filter((result) => result > 0 && !operands.includes(result));
  const result = matching(claim, model, results);
  if (result !== undefined) return { status: "right", confirmed: [writtenLike(model, result)], citation: null };
  return isItemised && !isAdjusted(check) && ADDS_ALL.test(claim.lead + claim.trail) && !orders[0]?.hasUnlisted
    ? { status: "wrong", truth: writtenLike(model, sumOf(parts)), citation: null }
    : null;
}
