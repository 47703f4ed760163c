import { LRUCache } from "lru-cache";
import { inBand } from "@/lib/engine/check/values/listed/bands";
import type { Entry } from "@/lib/engine/check/values/listed/fact-index";
import { coverage, namedBy, narrow, preferExact, preferExactColumn } from "@/lib/engine/check/values/listed/narrow";
import type { Mention } from "@/lib/engine/check/values/mentions";
import type { Case } from "@/lib/engine/check/values/standing";
import { isVague, termsIn } from "@/lib/engine/check/values/terms";
import { subjectWords } from "@/lib/engine/knowledge/subject-words";
import { findValues } from "@/lib/engine/values/find-values";
import { type Quantity, quantitiesIn } from "./quantity";

/** One thing that is bought: the prices that it may have, and how much of it. */
export type Line = { prices: Entry[]; quantities: Quantity[] };

export type Order = {
  lines: Line[];
  /** Quantities that stand apart from any listed thing: "…, for three nights". */
  loose: Quantity[];
  /** It sets things side by side: "mulch and gravel". */
  isList: boolean;
  /** It also names something that is not listed. */
  hasUnlisted: boolean;
  /** A thing only resembles what is listed, shares its phrase with another, or is counted twice. */
  isInDoubt: boolean;
};

const BEFORE_A_PHRASE = /(?=[,;?!](?!\d)|(?<!(?:^|\n)\d\d?)\.(?!\d)|\n|\s(?:and|or|plus|with|&|\+)\s(?!a half))/i;
const ADDS_A_THING = /^\s(?:and|plus|&|\+)\s(?!what|how|that|so|it\b|I\b|we\b|you)/i;
const MAX_TEXT = 400;

/** Each amount of a reply reads the same phrases. */
const termsOf = new LRUCache<string, string[]>({
  max: 5_000,
  memoMethod: (text) => termsIn(text, findValues(text), 0, text.length, "amount"),
});

function mentionOf(text: string, withNumbers = true): Mention {
  const terms = termsOf.memo(text);
  const kept = terms.filter((term) => withNumbers || !/^\d+$/.test(term));
  return { text, terms: new Set(kept), measures: [], topic: () => [] };
}

/** A thing that two sources list has the higher source's price. */
function thingsNamed(mention: Mention, { evidence }: Case): Entry[][] {
  const things = evidence.lists().flatMap(({ shelves }) => {
    const shelf = shelves.get("amount");
    return shelf ? namedBy(shelf.bySubject, mention) : [];
  });
  const names = things.map(([entry]) => entry?.subject.join(" "));
  return things.filter((_, index) => names.indexOf(names[index]) === index);
}

function pricesOf(thing: Entry[], phrase: Mention, { mentions }: Case): Entry[] {
  const said = [phrase, ...mentions];
  return preferExactColumn(preferExact(inBand(narrow(thing, said), mentions), said), said);
}

/** "Screen and battery for an iPhone" are two columns of a row that only one phrase names. */
function thingsIn(phrase: Mention, whole: Entry[][], check: Case): Entry[][] {
  // "The hybrid" picks a column of what was asked about, and orders no "Hybrid battery test".
  const isAColumn = (thing: Entry[]): boolean =>
    thing.every((entry) => coverage(entry, [phrase]) < 1) &&
    whole.some(
      (other) =>
        other[0]?.subject !== thing[0]?.subject &&
        other.some(({ own, subject }) =>
          thing[0]?.subject.every((term) => !phrase.terms.has(term) || (own.has(term) && !subject.includes(term))),
        ),
    );
  const named = thingsNamed(phrase, check).filter((thing) => !isAColumn(thing));
  const columns = whole.filter((thing) => narrow(thing, [phrase]).length < thing.length);
  const things = (named.length > 0 ? named : columns).map((thing) => pricesOf(thing, phrase, check));
  // "Five follow-ups" may be five single ones, though a "Block of 5 follow-ups" is listed.
  const isPack = things.length === 1 && things.flat().some(({ fact }) => /\bof \d/.test(fact.subject));
  return isPack ? [thingsNamed(mentionOf(phrase.text, false), check).flat()] : things;
}

/** Binds each quantity to the listed thing in its own phrase. */
export function orderIn(said: string, check: Case): Order {
  const text = said.slice(-MAX_TEXT);
  const order: Order = { lines: [], loose: [], isList: false, hasUnlisted: false, isInDoubt: false };
  const phrases = text.split(BEFORE_A_PHRASE).filter((phrase) => /[\p{L}\d]/u.test(phrase));
  const whole = phrases.length > 1 ? thingsNamed(mentionOf(text), check) : [];
  for (const [at, phrase] of phrases.entries()) {
    const mention = mentionOf(phrase);
    const quantities = quantitiesIn(phrase);
    const things = thingsIn(mention, whole, check);
    const strays = subjectWords(phrase).filter(
      (word) => !isVague(word) && mention.terms.has(word) && !things.flat().some(({ terms }) => terms.includes(word)),
    );
    const isListedWithOthers = [phrase, phrases[at + 1] ?? ""].some((words) => ADDS_A_THING.test(words));
    const isLookalike = things.some((thing) => thing.every((entry) => coverage(entry, check.mentions) <= 0.5));
    order.hasUnlisted ||= strays.length > 0 && things.length === 0 && isListedWithOthers;
    order.isInDoubt ||= things.length > 1 || (strays.length > 0 && isLookalike);
    const known = order.lines.length;
    if (things.length !== 1) order.loose.push(...quantities);
    for (const prices of things) {
      const line = { prices, quantities: things.length === 1 ? quantities : [] };
      // "Two mulch, no, three mulch" may add to the order or correct it.
      const earlier = order.lines.find((other) => isSameThing(other, line));
      if (earlier?.quantities.length && line.quantities.length > 0) order.isInDoubt = true;
      order.lines = merged([line], order.lines);
    }
    order.isList ||= known > 0 && order.lines.length > known;
  }
  return order;
}

function isSameThing(a: Line, b: Line): boolean {
  return a.prices.some((entry) => b.prices.includes(entry));
}

/** The nearer lines, with the farther ones' quantities where they have none. */
export function counted(near: Line[], far: Line[]): Line[] {
  return near.map((line) => {
    const other = far.find((each) => isSameThing(line, each) && each.quantities.length > 0);
    return line.quantities.length === 0 && other ? { ...line, quantities: other.quantities } : line;
  });
}

export function merged(near: Line[], far: Line[]): Line[] {
  return [...counted(near, far), ...far.filter((line) => !near.some((other) => isSameThing(line, other)))];
}
