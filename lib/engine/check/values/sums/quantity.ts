import { LRUCache } from "lru-cache";
import { first } from "@/lib/engine/check/values/compare";
import type { Entry } from "@/lib/engine/check/values/listed/entry";
import { valueKeys } from "@/lib/engine/check/values/terms";
import { subjectWords } from "@/lib/engine/knowledge/subject-words";
import { findValues } from "@/lib/engine/values/find-values";
import { measured } from "@/lib/engine/values/quantities";
import type { FoundValue, Meaning } from "@/lib/engine/values/value";

/** "3", "two bags" or "four hours", with the words of its phrase on either side. */
export type Quantity = { value: FoundValue; before: string; after: string };

const PER = /(?:\b(?:per|an?) |\/ ?)(\p{L}+)/iu;
const IS_A_PACK = /\b(?:dozen|pack|pair|set|block|box|bundle)\b/i;
const NOT_HOW_MANY = /^[ -](?:old|ago|away|notice)\b/i;
const COUNT_WORDS = /\b(?:couple|dozen|few|several|half(?= an? ))\b/gi;
const ENDS_IN_A_NAME = /\w \p{L}*\p{Lu}\p{L}+ $/u;
const LEADS_TO_A_COUNT = /(?:^\W*|\b(?:for|and|plus|need|want|take|buy|get|order|like|about|make (?:it|that)) )$/i;

/** A number with no noun is more often a price or a model than a count. */
function isHowMany({ value, before, after }: Quantity): boolean {
  if (NOT_HOW_MANY.test(after)) return false;
  if (value.kind === "duration" || value.kind === "measure") return true;
  if (value.kind === "count") return !ENDS_IN_A_NAME.test(before) && !/\b(?:was|were|costs?|paid) $/i.test(before);
  return value.kind === "number" && value.readings.length === 1 && LEADS_TO_A_COUNT.test(before);
}

/** Counts that are no values elsewhere. One that is not exact has no upper end. */
function wordCounts(phrase: string): FoundValue[] {
  return [...phrase.matchAll(COUNT_WORDS)].map(({ 0: text, index }) => {
    const count = { couple: 2, dozen: 12 }[text.toLowerCase()];
    const size = count ? { readings: [count] } : { readings: [0.5], upper: [Infinity] };
    return { kind: "count", text, start: index, end: index + text.length, ...size };
  });
}

function readQuantities(phrase: string): Quantity[] {
  // In lower case, "3 Margheritas" is a count and not a name.
  const values = findValues(phrase.replace(/(?<= )[A-Z](?=[a-z])/g, (letter) => letter.toLowerCase()));
  const isNew = (word: FoundValue): boolean => !values.some(({ start, end }) => start < word.end && word.start < end);
  const placed = (value: FoundValue): Quantity => ({
    value,
    before: phrase.slice(0, value.start),
    after: phrase.slice(value.end),
  });
  return [...values.map(placed).filter(isHowMany), ...wordCounts(phrase).filter(isNew).map(placed)];
}

/** Each turn of a call reads the turns before it again. */
const known = new LRUCache<string, Quantity[]>({ max: 2_000, memoMethod: readQuantities });

export const quantitiesIn = (phrase: string): Quantity[] => known.memo(phrase);

export const isUnitPrice = ({ label }: Entry): boolean => /\b(?:each|per|nightly|daily|hourly)\b|\//i.test(label);

/** The hour of "$110/hr" and the night of "Overnight boarding", but not the minute of a "60-minute massage". */
function unitOf(entry: Entry, dimension: string | undefined): Meaning | undefined {
  const label = `${entry.label} ${entry.fact.section.at(-1) ?? ""}`.toLowerCase().replace(/daily/g, "day");
  const words = label.replace(/\d[\d.]*[ -]?\p{L}+/gu, "").match(/\p{L}{2,}/gu) ?? [];
  return [PER.exec(label)?.[1] ?? "", ...words]
    .flatMap((word) => measured([1], word.replace(/^over|ly$/, "")) ?? [])
    .find(({ unit }) => unit === dimension);
}

/** The "Four" of "Four Cheese", and the 10 of "10 lessons: $540". */
export function isPartOfName(value: FoundValue, entry: Entry): boolean {
  const words = `${entry.fact.subject} ${entry.fact.qualifier}`.toLowerCase().split(/\s+/);
  return valueKeys(value).some((key) => entry.own.has(key)) || words.includes(value.text.toLowerCase());
}

/** Every number that the quantity may multiply this price by. More than one means that the words do not say. */
export function multipliersOf({ value, before, after }: Quantity, entry: Entry): number[] {
  const written = first(value) / (value.scale ?? 1);
  if (entry.bundle) return [Math.ceil(written / entry.bundle)];
  if (isPartOfName(value, entry)) return [1];
  if (value.upper || IS_A_PACK.test(entry.label)) return [1, written];
  if (/^ (?:of )?each\b/i.test(after)) return [written];
  const names = (text: string, terms: Iterable<string>): boolean =>
    [...terms].some((term) => subjectWords(text).includes(term));
  const precedesIt = !names(before, entry.subject) && names(`${value.unit ?? ""} ${after}`, entry.own);
  const isOfIt = /^(?: \p{L}+)? of /u.test(after);
  if (value.kind === "duration" || value.kind === "measure") {
    const unit = unitOf(entry, value.unit);
    // A fortnight at a daily rate may be ten days or fourteen.
    if (unit) return unit.scale === value.scale ? [written] : [1, first(value) / first(unit)];
    // Minutes that the price's own row gives are what it buys.
    if (/min/i.test(value.text) && valueKeys(value).some((key) => entry.terms.includes(key))) return [1];
    return isOfIt || value.kind === "duration" ? [1, written] : [1];
  }
  const per = PER.exec(entry.label)?.[1];
  const isSoldSingly = /\beach\b/i.test(entry.label) || names(after, subjectWords(per ?? ""));
  // "Two bags of gravel" may not be two of what is priced by the ton.
  return isSoldSingly || (precedesIt && !(isOfIt && per)) ? [written] : [1, written];
}
