import { sameValue } from "@/lib/values/same-value";
import type { Meaning, Value } from "@/lib/values/value";
import { factorsOf, first, resultsOf } from "./calculations";
import { isRounding } from "./compare";
import { callerValues } from "./conversation";
import type { Entry } from "./fact-index";
import type { Case, Finding } from "./finding";
import { type Mention, QUESTION } from "./mentions";
import { coverage, namedBy, narrow, preferExact } from "./narrow";

const ADDS_ALL = /\b(?:together|altogether|both|combined|total)\b/i;
const MAX_OPERANDS = 6;

/** A thing that two sources list is one part of a sum, at the higher source's price. */
function distinct(things: Entry[][]): Entry[][] {
  const names = things.map(([entry]) => entry?.subject.join(" "));
  return things.filter((_, index) => names.indexOf(names[index]) === index);
}

/** "Screen and battery" are two things in one row. */
function byColumn(thing: Entry[], { terms }: Mention): Entry[][] {
  const isNamed = ({ own, subject }: Entry): boolean =>
    [...own].some(
      (term) => terms.has(term) && !subject.includes(term) && thing.filter((other) => other.own.has(term)).length === 1,
    );
  return thing.length <= MAX_OPERANDS && thing.every(isNamed) ? thing.map((entry) => [entry]) : [thing];
}

/** One list of facts for each thing that the nearest such mention names. */
function namedThings({ mentions, evidence }: Case): Entry[][][] {
  const shelves = [evidence.tools, evidence.knowledge, evidence.found].flatMap(
    (index) => index.shelves.get("amount") ?? [],
  );
  const thingsIn = (mention: Mention, describing = mentions): Entry[][] =>
    distinct(
      shelves
        .flatMap((shelf) => namedBy(shelf.bySubject, mention))
        .map((group) => preferExact(narrow(group, describing), describing)),
    ).flatMap((thing) => byColumn(thing, mention));
  const reply = {
    terms: new Set(mentions.slice(0, 2).flatMap(({ terms }) => [...terms])),
    text: "",
    measures: [],
    topic: () => [],
  };
  // "Five follow-ups" may be a multiple of the single one, though a "Block of 5 follow-ups" is listed.
  const uncounted = { ...reply, terms: new Set([...reply.terms].filter((term) => !/^\d+$/.test(term))) };
  const isSingleAndPack = (thing: Entry[]): boolean =>
    thing.length === 2 && thing[0]?.fact.subject !== thing[1]?.fact.subject;
  const single =
    uncounted.terms.size < reply.terms.size ? thingsIn(uncounted, [uncounted]).filter(isSingleAndPack) : [];
  return [thingsIn(reply), single, ...mentions.slice(2, QUESTION + 5).map((mention) => thingsIn(mention))].filter(
    (things) => things.length > 0,
  );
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
