import { asClockTime } from "./bare-numbers";
import { address, phone } from "./contacts";
import { measured } from "./quantities";
import { CURRENCIES, KILOGRAMS_PER_POUND } from "./units";
import type { Meaning, Value } from "./value";

export const ABOUT_MONEY =
  /\b(?:prices?|priced|pricing|costs?|fees?|fares?|rent|charges?|amount|balance|copay(?:ment)?s?|deposit|total|subtotal|premium|deductible|tuition|owe[sd]?|refund|quote|bill|how much|(?<!(?:interest|tax) )rates?)\b/i;
/** A column so headed holds no prices, even in a price list. */
const NOT_MONEY =
  /\b(?:rating|score|ratio|factor|version|rate|weight|height|length|width|distance|time|stock|qty|quantity|id|sku|code|year|count|number|seats|size|age|capacity)\W*$|^number of/i;
const ABOUT_TIME =
  /\b(?:opens?|opening|closes?|closing|hours|what time|when(?:['’]s| does| do| is)|check[ -]?(?:in|out)|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun|week)(?:days?)?)\b/i;
const ABOUT_WEIGHT = /\b(?:weigh\w*|heavy|heavier|lift\w*|capacity|load|bags?|baggage|luggage|dogs?|pets?|lighter)\b/i;

function unitIn(label: string, value: Value): Meaning | null {
  const words: string[] =
    label.toLowerCase().match(/(?<!\b(?:per|a|an|\d+)[ -]|\/ ?)(?:(?<![\p{L}'’])\p{L}+|[$€£¥₹%])/gu) ?? [];
  const currency = words.map((word) => CURRENCIES.get(word)).find(Boolean);
  if (currency) return { ...value, kind: "amount", unit: currency };
  if (words.some((word) => /^(?:%|percent|percentage|pct)$/.test(word))) return { ...value, kind: "percentage" };
  const scaled = (scale: number): Pick<Meaning, "readings" | "upper"> => ({
    readings: value.readings.map((reading) => reading * scale),
    upper: value.upper?.map((reading) => reading * scale),
  });
  if (words.includes("cents")) return { kind: "amount", ...scaled(0.01) };
  if (ABOUT_MONEY.test(label) && !/\b(?:number of|count)\b/i.test(label)) return { ...value, kind: "amount" };
  const unit = measured([1], words.at(-1) ?? "");
  const isOpeningHours = value.upper && ABOUT_TIME.test(label);
  return unit && !isOpeningHours ? { ...unit, ...scaled(unit.scale ?? 1) } : null;
}

/** Reads a bare number as a time, when the words around it are about times. */
export function timeIn(words: string, value: Meaning): Meaning | null {
  const time = ABOUT_TIME.test(words) ? asClockTime(value) : null;
  const upper = value.upper && asClockTime({ kind: "number", readings: value.upper })?.readings;
  return time && (upper || !value.upper) ? { ...time, upper } : null;
}

/** "Fifty pounds" is a weight when the words around it are about weight. */
export function weightIn<V extends Value>(words: string, value: V): V {
  if (!/pounds?$/i.test(value.text) || !ABOUT_WEIGHT.test(words) || /\b(?:costs?|fee|price|charge)\b/i.test(words))
    return value;
  const scaled = (readings: number[]): number[] => readings.map((reading) => reading * KILOGRAMS_PER_POUND);
  const upper = value.upper && scaled(value.upper);
  return {
    ...value,
    kind: "measure",
    unit: "weight",
    scale: KILOGRAMS_PER_POUND,
    readings: scaled(value.readings),
    upper,
  };
}

/** Gives a bare number the meaning that the nearest of its labels names: "Price (USD)", `weight_kg`, "Phone". */
export function labelledValue(value: Value, labels: string[]): Value {
  const length = /\b(?:duration|length)\b/i.test(labels[0] ?? "") ? /^(\d\d?):(\d\d)$/.exec(value.text) : null;
  if (length) return { ...value, ...measured([Number(length[1]) * 60 + Number(length[2])], "minutes") };
  if (value.kind !== "number") return weightIn(labels.join(" "), value);
  for (const label of labels) {
    const meaning =
      (/\b(?:phone|tel|telephone|mobile|fax)\b/i.test(label) ? phone(value.text) : null) ??
      unitIn(label, value) ??
      (value.upper ? timeIn(label, value) : null);
    if (meaning) return { ...meaning, text: value.text };
    if (label === labels[0] && NOT_MONEY.test(label)) return value;
  }
  // Little else is written with exactly two decimals and no unit.
  return /^[\d,.]+[.,]\d\d$/.test(value.text) ? { ...value, kind: "amount" } : value;
}

/** A field called "address" holds one, whether or not the street ends in a word that we know. */
export function labelledAddress(label: string, text: string): Value | null {
  const match = /\baddress\b/i.test(label) ? /^(\d{1,6})[a-z]?,? (\p{L}.*|\d+\p{L}.*)$/iu.exec(text) : null;
  return match && { ...address(match[1] ?? "", match[2] ?? ""), text };
}
