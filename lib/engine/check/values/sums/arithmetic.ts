import { DateTime } from "luxon";
import type { Claim } from "@/lib/engine/check/values/claims";
import { first, isRounding } from "@/lib/engine/check/values/compare";
import { callerValues } from "@/lib/engine/check/values/conversation";
import type { Entry } from "@/lib/engine/check/values/listed/entry";
import { coverage, saidTerms } from "@/lib/engine/check/values/listed/narrow";
import { QUESTION } from "@/lib/engine/check/values/mentions";
import { isRate } from "@/lib/engine/check/values/periods";
import type { Case } from "@/lib/engine/check/values/standing";
import { WEEKDAYS } from "@/lib/engine/check/values/terms";
import { sameValue } from "@/lib/engine/values/same-value";
import type { Meaning, Value } from "@/lib/engine/values/value";

const ADDS =
  /\b(?:(?:al)?together|both|combined|total\w*|in all|all in|sum|adds? up|comes? (?:out )?to|brings?|mak(?:es|ing)|goes up|including|plus|with|and|so|charged?)\b/i;
const SUBTRACTS =
  /\b(?:sav(?:e|es|ing|ings)|difference|more|less|extra|additional|added|increase|cheaper|after|remaining|left|minus|off|discount\w*|leav\w+|(?<!you |to )balance|owe|drops?|down|reduc\w+|lower\w*|higher|credit|refund\w*|rebate|coupon|voucher)\b/i;
const TURNS_BACK = 2;

const wordsOf = ({ claim, conversation }: Case): string => `${claim.sentence.text} ${conversation.caller(0).text}`;
export const distinct = (numbers: number[]): number[] => [
  ...new Set(numbers.map((number) => Math.round(number * 100) / 100)),
];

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

/** The call speaks of something that is taken off a price, or put on it. */
export function isAdjusted(check: Case): boolean {
  return SUBTRACTS.test(wordsOf(check)) || /%|\b(?:percent|tax|vat|tip|deposit)\b/i.test(wordsOf(check));
}

function ratesOf(check: Case): number[] {
  const { conversation, evidence, mentions } = check;
  const near = mentions.slice(0, QUESTION + 1);
  // To name a row is not to speak of every percentage in it.
  const isSpokenOf = (entry: Entry): boolean =>
    entry.column === "" || isAdjusted(check) || saidTerms(entry, near).some((term) => !entry.subject.includes(term));
  const listed = (evidence.lists()[0]?.shelves.get("percentage")?.entries.slice(0, 20) ?? [])
    .filter((entry) => coverage(entry, near) > 0 && isSpokenOf(entry))
    .map(({ fact }) => fact.value);
  const said = [...conversation.agent(0).values, ...callerValues(conversation).map(({ value }) => value)];
  const rates = [...said, ...listed, ...evidence.fields().map(({ value }) => value)];
  return distinct(rates.flatMap((rate) => (rate.kind === "percentage" ? first(rate) : [])))
    .slice(0, 4)
    .map((rate) => rate / 100);
}

/** The nights between two dates, or two weekdays, that the caller gave together. */
function nightsIn({ conversation, mentions }: Case): number[] {
  const dates = callerValues(conversation).flatMap(({ value }) =>
    value.kind === "date" ? [...(value.upper ?? []), first(value)] : [],
  );
  const [to, from] = dates;
  const dayOf = (reading: number, month: number): DateTime =>
    DateTime.utc(2001, Math.floor(reading / 100) || month, reading % 100);
  const month = Math.floor((from ?? 0) / 100) || 1;
  const days = mentions.map(({ terms }) => WEEKDAYS.filter((day) => terms.has(day)).length).find((count) => count > 1);
  return [...(to && from ? [dayOf(to, month).diff(dayOf(from, month), "days").days] : []), ...(days ? [days - 1] : [])];
}

/** Heads, nights and hours: those that were said, and the lengths of the lists in a tool's latest answers. */
export function countsOf(check: Case): number[] {
  const { conversation, evidence } = check;
  const said = [...conversation.agent(0).values, ...callerValues(conversation).map(({ value }) => value)]
    .filter(({ kind, upper }) => ["count", "number", "duration", "measure"].includes(kind) && !upper)
    .map((value) => first(value) / (value.scale ?? 1));
  const words = wordsOf(check);
  const implied = [
    ...(/\b(?:both|pair|twice|round[ -]trip|each way|and back)\b/i.test(words) ? [2] : []),
    ...(/\b(?:a|per|the|full) year\b|\bannual/i.test(words) ? [12] : []),
  ];
  const listed = evidence.answers().flatMap(({ counts }) => counts);
  const counts = [...said.slice(0, 4), ...implied, ...nightsIn(check), ...listed];
  return distinct(counts)
    .filter((count) => count > 1 && count <= 100)
    .slice(0, 5);
}

function combined(check: Case, operands: number[], sums: number[]): number[] {
  const words = wordsOf(check);
  const { trail, roles } = check.claim;
  // Words beside the amount say which way it was worked out, and the sentence's do where there are none.
  const adds = roles.includes("total") || (!roles.includes("difference") && ADDS.test(words));
  const subtracts = SUBTRACTS.test(words) || roles.includes("balance");
  const isOfOne = isRate(check.claim) && !/^ (?:an? year|per)/.test(trail);
  const pairs = operands.flatMap((one, at) => operands.slice(at + 1).map((other) => [one, other] as const));
  const runs = operands.flatMap((_, from) =>
    [3, 4, 5, 6].map((length) => operands.slice(from, from + length).reduce((a, b) => a + b)),
  );
  const added = [...(adds ? [...pairs.map(([a, b]) => a + b), ...runs] : []), ...(isOfOne ? [] : sums)];
  const taken = subtracts
    ? [...pairs, ...sums.flatMap((sum) => operands.map((each) => [sum, each] as const))].map(([a, b]) =>
        Math.abs(a - b),
      )
    : [];
  const products = (isOfOne ? [] : countsOf(check)).flatMap((count) => operands.map((each) => each * count));
  const bases = [...operands, ...(isOfOne ? [] : sums), ...products];
  const shares = ratesOf(check).flatMap((rate) =>
    bases.flatMap((base) => [base * rate, base * (1 + rate), base * (1 - rate)]),
  );
  // An operand alone is no sum: it would pass one row's price for another's.
  return distinct([...added, ...taken, ...products, ...shares]).filter(
    (result) => result > 0 && !operands.includes(result),
  );
}

/** Amounts from the turns before: the caller's, and the agent's own, which were checked when it said them. */
function saidBefore({ claim, conversation }: Case): Value[] {
  const turns = Array.from({ length: Math.min(conversation.depth, TURNS_BACK) + 1 }, (_, ago) => ago);
  return turns
    .flatMap((ago) => [
      ...(ago > 0 ? conversation.agent(ago).values.toReversed() : []),
      ...conversation.caller(ago).values,
    ])
    .filter((value) => value.kind === "amount" && !value.upper && !sameValue(value, claim.value));
}

const CLOSE_OPERANDS = 5;
const FAR_OPERANDS = 12;

/**
 * Whether one step of arithmetic on the amounts at hand gives the claim. `known` are those of the reply and of the
 * rows that it names, nearest first, and `sums` what an order comes to.
 */
export function calculated(check: Case, known: Value[], sums: number[], withEarlier: boolean): string | undefined {
  const values = withEarlier ? [...known, ...saidBefore(check)] : known;
  const model = values[0] ?? (sums.length > 0 ? check.claim.value : undefined);
  const result =
    model && matching(check.claim, model, combined(check, distinct(values.map(first)).slice(0, CLOSE_OPERANDS), sums));
  return model && result !== undefined ? writtenLike(model, result) : undefined;
}

/** Two steps on more amounts give almost anything, so this can raise a doubt and never confirm. */
export function mightBeCalculated(check: Case, known: Value[]): boolean {
  const operands = distinct([...known, ...saidBefore(check)].map(first)).slice(0, FAR_OPERANDS);
  const steps = combined(check, operands, []);
  const counts = [1, ...countsOf(check)];
  const gives = (result: number): boolean => check.claim.value.readings.some((said) => Math.abs(said - result) < 0.005);
  return steps.some((step) => counts.some((count) => gives(step * count)));
}
