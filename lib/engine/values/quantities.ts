import { CURRENCIES, DOLLAR_COUNTRIES, UNITS } from "./units";
import type { Meaning, Pattern } from "./value";

const GROUPED = String.raw`\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?|\d{1,3}(?:['\u00a0\u202f]\d{3})+\.\d\d?|\d{1,3}(?:[.'\u00a0\u202f]\d{3})+(?:,\d\d?)?|\d{1,3}(?: \d{3})+(?:,\d\d?|(?= ?(?:€|kr|zł)))`;
export const NUMBER = String.raw`(?:${GROUPED}|\d{1,15}(?:\.\d+|,\d\d?|~\d\d)?)(?!\d)`;
/** Not the middle of a number, a code or a model's name. */
export const EDGE = String.raw`(?<![\w~]|\d[.,:])`;

const MULTIPLES: Record<string, number> = { k: 1e3, thousand: 1e3, million: 1e6, lakh: 1e5 };
const MULTIPLE = String.raw`(?: ?(k|thousand|million|lakh)\b)?`;

export function readingsOf(number: string): number[] {
  if (number.includes("~")) return [Number(number.replace("~", "")), Number(number.replace("~", "."))];
  const bare = number.replace(/['\s]/g, "");
  if (/,\d\d?$/.test(bare)) return [Number(bare.replaceAll(".", "").replace(",", "."))];
  // 1.250 is a thousand and more in Berlin, and a little over one in Boston.
  if (/^[1-9]\d{0,2}(\.\d{3})+$/.test(bare)) return [Number(bare.replaceAll(".", "")), Number(bare)].filter(Boolean);
  return [Number(bare.replaceAll(",", ""))];
}

function alternatives(names: Iterable<string>): string {
  return [...names]
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[$.]/g, "\\$&"))
    .join("|");
}

function amount(number: string, multiple: string | undefined, currency: string, cents?: string): Meaning {
  const factor = MULTIPLES[multiple?.toLowerCase() ?? ""] ?? (/^grand$/i.test(currency) ? 1e3 : 1);
  const readings = readingsOf(number).map((reading) => reading * factor + Number(cents ?? 0) / 100);
  return { kind: "amount", readings, unit: CURRENCIES.get(currency.toLowerCase()) };
}

function ofCountry(meaning: Meaning, name: string): Meaning {
  const country = meaning.unit === "dollar" ? DOLLAR_COUNTRIES.get(name.toLowerCase()) : undefined;
  return country ? { ...meaning, country } : meaning;
}

/** A duration or a measure, when `unitName` is a unit. */
export function measured(numbers: number[], unitName: string): Meaning | null {
  const unit = UNITS.get(unitName.toLowerCase());
  if (!unit) return null;
  const readings = numbers.flatMap((number) => unit.scales.map((scale) => number * scale));
  return {
    kind: unit.dimension === "time" ? "duration" : "measure",
    readings,
    unit: unit.dimension,
    scale: unit.scales[0],
  };
}

const SIGNS = alternatives([...CURRENCIES.keys()].filter((name) => name.length <= 3));
/** The "NZ" of "NZ$40". A sign with letters of its own, such as "R$", is tried first. */
const COUNTRY = String.raw`([a-z]{1,3}(?=\$))??`;
const NATIONAL = `${alternatives([...DOLLAR_COUNTRIES.keys()].filter((name) => name.length > 1))}|mexican|swiss|indian|british`;
const CURRENCY = `${alternatives(CURRENCIES.keys())}|grand`;
const UNIT = alternatives(UNITS.keys());
const CENTS = String.raw`(?:,?(?: and)? (\d\d?) (?:cents?|pence)\b| (\d\d)(?=[.,!?](?!\d)|$))?`;
const PERIOD = "(hour|day|week|month|year)";

export const AMOUNTS: Pattern[] = [
  {
    regex: new RegExp(
      String.raw`(?<![a-z]|\d(?=[a-z])|\d ?(?=[€₹a-z]\w* ))${COUNTRY}(${SIGNS}) ?(${NUMBER}|\.\d\d)${MULTIPLE}(?: (?:dollars|usd)\b)?`,
      "gi",
    ),
    // "RS" in capitals is part of a model's name.
    read: ([, country, sign = "", number = "", multiple]) =>
      sign === "RS" ? null : ofCountry(amount(number, multiple, sign), country ?? sign),
  },
  {
    regex: new RegExp(
      `${EDGE}(${NUMBER})${MULTIPLE}(?:,-)?[ \\u00a0-]?(?:(${NATIONAL}) )?(${CURRENCY})(?![a-z\\d])${CENTS}`,
      "gi",
    ),
    read: ([, number = "", multiple, country, name = "", cents, bareCents]) =>
      name === "RS" ? null : ofCountry(amount(number, multiple, name, cents ?? bareCents), country ?? name),
  },
  {
    regex: new RegExp(String.raw`${EDGE}(${NUMBER}) lakhs?\b`, "gi"),
    read: ([, number = ""]) => amount(number, "lakh", "rupees"),
  },
  {
    regex: /\b(\d\d?) ?(?:cents?\b|pence\b|¢)/gi,
    read: ([, cents]) => ({ kind: "amount", readings: [Number(cents) / 100] }),
  },
];

export const MEASURES: Pattern[] = [
  {
    regex: new RegExp(String.raw`${EDGE}(${NUMBER}) ?(?:%|per ?cent\b)`, "gi"),
    read: ([, number = ""]) => ({ kind: "percentage", readings: readingsOf(number) }),
  },
  {
    regex:
      /\b(\d+|an) ?(?:hours?|hrs?|h),? ?(?:and )?(\d+)(?: ?(?:minutes?|mins?|m)\b|(?<=s [1-5][05])(?=[.,!?](?!\d)|$))/gi,
    read: ([, hours, minutes]) => measured([(Number(hours) || 1) * 60 + Number(minutes)], "minutes"),
  },
  {
    regex: /\b(\d+|an) (?:hours? and (a|3) quarters?|and (a|3) quarters? hours)\b/gi,
    read: ([, whole, after, before]) => measured([(Number(whole) || 1) + (Number(after ?? before) || 1) / 4], "hours"),
  },
  {
    regex: /\b(?:(a|3)[ -])?quarters?(?: of an|[ -])[ ]?hour\b/gi,
    read: ([, quarters]) => measured([(Number(quarters) || 1) / 4], "hours"),
  },
  {
    regex: new RegExp(String.raw`\b(\d+|an?) (?:and a half (${UNIT})|(${UNIT}) and a half)\b`, "gi"),
    read: ([, whole, after, before]) => measured([(Number(whole) || 1) + 0.5], after ?? before ?? ""),
  },
  {
    regex: new RegExp(String.raw`\b(?:half an?|a half)[ -]${PERIOD}\b`, "gi"),
    read: ([, period = ""]) => measured([0.5], period),
  },
  {
    // "$90 an hour" and "twice a year" are rates, so a lone "a" counts only after words that lead to a length of time.
    regex: new RegExp(
      String.raw`\ban? (?<=(?:^|\b(?:takes?|about|around|within|under|lasts?|for|roughly|usually|up to) )an? )${PERIOD}\b`,
      "gi",
    ),
    read: ([, period = ""]) => measured([1], period),
  },
  {
    regex: new RegExp(
      `${EDGE}(${NUMBER})[ -]?(?:(?:business|working|calendar|full) )?(${UNIT})(?![a-z\\d]|(?<![a-z]{3})['’])`,
      "gi",
    ),
    read: ([, number = "", unit = ""]) => measured(readingsOf(number), unit),
  },
];
