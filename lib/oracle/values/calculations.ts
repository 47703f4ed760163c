import type { Meaning, Value } from "@/lib/values/value";
import { callerValues } from "./conversation";
import type { Case } from "./finding";
import { QUESTION } from "./mentions";
import { coverage } from "./narrow";

const ADDS =
  /\b(?:total(?:s|ing)?|together|altogether|both|combined|in all|all in|sum|adds? up|comes? (?:out )?to|brings?|makes|goes up|including|plus|with)\b/i;
const SUBTRACTS =
  /\b(?:sav(?:e|es|ing|ings)|difference|more|less|extra|additional|cheaper|after|remaining|left|minus|off|discount\w*|leav\w+|balance|owe|drops?|down|reduc\w+|lower\w*|credit|rebate|coupon|voucher)\b/i;
const MAX_FACTORS = 4;

export const first = ({ readings }: Meaning): number => readings[0] ?? 0;

function saidNear({ conversation }: Case): Value[] {
  return [...conversation.agent(0).values, ...callerValues(conversation).map(({ value }) => value)];
}

/** How many of something the call speaks of: "4 tires", "3 nights", "2 hours". */
export function factorsOf(check: Case): number[] {
  const counted = saidNear(check).filter(
    ({ kind, upper }) => ["count", "number", "duration", "measure"].includes(kind) && !upper,
  );
  const factors = counted.map((value) => first(value) / (value.scale ?? 1));
  const words = `${check.claim.sentence.text} ${check.conversation.caller(0).text}`;
  if (/\b(?:both|pair|twice|round[ -]trip|each way|and back)\b/i.test(words)) factors.push(2);
  if (/\b(?:a|per|the|full) year\b|\bannual/i.test(words)) factors.push(12);
  return [...new Set(factors)].filter((factor) => factor > 1 && factor <= 1_000).slice(0, MAX_FACTORS);
}

function ratesOf(check: Case): number[] {
  const listed = [check.evidence.tools, check.evidence.knowledge].flatMap(
    (index) => index.shelves.get("percentage")?.entries.slice(0, 20) ?? [],
  );
  const named = listed
    .filter((entry) => coverage(entry, check.mentions.slice(0, QUESTION + 1)) > 0)
    .map(({ fact }) => fact.value);
  return [...saidNear(check).filter(({ kind }) => kind === "percentage"), ...named]
    .slice(0, MAX_FACTORS)
    .map((rate) => first(rate) / 100);
}

/** What the operands can come to, by the kinds of arithmetic that the words allow. */
export function resultsOf(operands: number[], check: Case): number[] {
  const words = `${check.claim.sentence.text} ${check.conversation.caller(0).text}`;
  const factors = factorsOf(check);
  const products = operands.flatMap((operand) => factors.map((factor) => operand * factor));
  const sums =
    ADDS.test(words) || / and /.test(words)
      ? operands.reduce(
          (totals, operand) =>
            totals.flatMap((total) => [0, 1, ...factors.slice(0, 2)].map((times) => total + operand * times)),
          [0],
        )
      : [];
  const bases = [...operands, ...products, operands.reduce((total, operand) => total + operand, 0)];
  const differences = SUBTRACTS.test(words) ? bases.flatMap((base) => operands.map((operand) => base - operand)) : [];
  const shares = ratesOf(check).flatMap((rate) =>
    bases.flatMap((base) => [base * rate, base * (1 + rate), base * (1 - rate)]),
  );
  // An operand alone is no sum: it would pass one row's price for another's.
  return [...products, ...sums, ...differences, ...shares].filter((result) => result > 0 && !operands.includes(result));
}
