import { sameValue } from "@/lib/values/same-value";
import type { Meaning, Value } from "@/lib/values/value";
import { isRounding } from "./compare";
import { callerValues } from "./conversation";
import type { Entry } from "./fact-index";
import type { Case, Finding } from "./finding";
import { type Mention, QUESTION } from "./mentions";
import { coverage, namedBy, narrow, preferExact } from "./narrow";

const ADDS =
  /\b(?:total(?:s|ing)?|together|altogether|both|combined|in all|all in|sum|adds? up|comes? (?:out )?to|brings?|plus|with)\b/i;
const ADDS_ALL = /\b(?:together|altogether|both|combined|total)\b/i;
const SUBTRACTS =
  /\b(?:sav(?:e|es|ing|ings)|difference|more|less|extra|additional|cheaper|after|remaining|left|minus|off|discount\w*|leav\w+|balance|owe)\b/i;
const MAX_OPERANDS = 6;
const MAX_FACTORS = 4;

const first = ({ readings }: Meaning): number => readings[0] ?? 0;

/** One list of facts for each thing that the nearest such mention names. */
function namedThings({ mentions, evidence }: Case): Entry[][][] {
  const shelves = [evidence.tools, evidence.knowledge].flatMap((index) => index.shelves.get("amount") ?? []);
  const thingsIn = (mention: Mention): Entry[][] =>
    shelves
      .flatMap((shelf) => namedBy(shelf.bySubject, mention))
      .map((group) => preferExact(narrow(group, mentions), mentions));
  const reply = {
    terms: new Set(mentions.slice(0, 2).flatMap(({ terms }) => [...terms])),
    measures: [],
    topic: () => [],
  };
  return [reply, ...mentions.slice(2, QUESTION + 5)].map(thingsIn).filter((things) => things.length > 0);
}

function saidNear({ conversation }: Case): Value[] {
  return [...conversation.agent(0).values, ...callerValues(conversation).map(({ value }) => value)];
}

/** How many of something the call speaks of: "4 tires", "3 nights", "2 hours". */
function factorsOf(check: Case): number[] {
  const counted = saidNear(check).filter(
    ({ kind, upper }) => ["count", "number", "duration", "measure"].includes(kind) && !upper,
  );
  const factors = counted.map((value) => first(value) / (value.scale ?? 1));
  const words = `${check.claim.sentence.text} ${check.conversation.caller(0).text}`;
  if (/\b(?:both|pair|twice|round[ -]trip)\b/i.test(words)) factors.push(2);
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

function resultsOf(operands: number[], check: Case): number[] {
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

function writtenLike(model: Value, amount: number): string {
  const digits = amount.toLocaleString("en-US", {
    minimumFractionDigits: Number.isInteger(amount) ? 0 : 2,
    maximumFractionDigits: 2,
  });
  return /\d/.test(model.text) ? model.text.replace(/\d(?:[\d.,]*\d)?/, digits) : digits;
}

/** Checks an amount as arithmetic on those named in the call. `settled` holds the amounts already found right. */
export function checkArithmetic(check: Case, settled: Value[]): Finding | null {
  const { claim, conversation, evidence } = check;
  if (claim.value.kind !== "amount" || claim.value.upper) return null;
  const named = namedThings(check);
  const live = evidence.tools.shelves.get("amount")?.entries ?? [];
  const known = [...named.flat(2).slice(0, MAX_OPERANDS), ...live.slice(0, 2)].map(({ fact }) => fact.value);
  const callers = callerValues(conversation).flatMap(({ value }) =>
    value.kind === "amount" && !sameValue(value, claim.value) ? value : [],
  );
  const values = [...known, ...settled, ...callers].filter(
    ({ unit }) => !unit || !claim.value.unit || unit === claim.value.unit,
  );
  const operands = [...new Set([...settled, ...values].filter((value) => values.includes(value)).map(first))].slice(
    0,
    MAX_OPERANDS,
  );
  const [model] = values;
  if (!model) return null;

  const results = resultsOf(operands, check).map((result) => Math.round(result * 100) / 100);
  const meaning = (result: number): Meaning => ({ kind: "amount", readings: [result] });
  // With many results to choose from, any round number would be near one.
  const mayRound = claim.hedged && results.length <= 12;
  const result =
    results.find((sum) => sameValue(claim.value, meaning(sum))) ??
    results.find((sum) => isRounding(claim.value, meaning(sum), mayRound));
  if (result !== undefined) return { status: "right", confirmed: [writtenLike(model, result)], citation: null };

  if (settled.length > 1 && ADDS_ALL.test(claim.lead + claim.trail)) {
    return {
      status: "wrong",
      truth: writtenLike(
        model,
        settled.reduce((sum, value) => sum + first(value), 0),
      ),
      citation: null,
    };
  }
  const things = named[0] ?? [];
  const parts = things.flatMap((thing) =>
    thing.length === 1 && thing[0] && coverage(thing[0], check.mentions) > 0.5 ? thing : [],
  );
  const [part] = parts;
  const [factor, ...otherFactors] = factorsOf(check);
  if (!part || parts.length < things.length) return null;
  const citation = { source: part.source, ...part.fact.citation };
  const total = parts.reduce((sum, { fact }) => sum + first(fact.value), 0);
  const isSum = parts.length > 1 && ADDS_ALL.test(claim.sentence.text) && !/\beach\b/i.test(claim.sentence.text);
  const isProduct =
    parts.length === 1 &&
    factor &&
    otherFactors.length === 0 &&
    /\b(?:each|per)\b|\//i.test(`${part.fact.qualifier} ${part.fact.subject}`) &&
    !/\b(?:each|per|an?)\b|\//i.test(claim.trail);
  const expected = isSum ? total : isProduct ? total * factor : null;
  return expected === null ? null : { status: "wrong", truth: writtenLike(part.fact.value, expected), citation };
}

/** A reply that gives one price for several things must be their sum, even if it equals one of them. */
export function claimsATotal({ claim }: Case): boolean {
  return /\b(?:together|combined|for both)\b/i.test(claim.lead + claim.trail);
}
