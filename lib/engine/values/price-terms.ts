import type { Clause } from "./clauses";
import { withDigits } from "./spoken-numbers";

const SHORT_PERIODS: Record<string, string> = {
  h: "hour",
  d: "day",
  w: "week",
  cm: "month",
  a: "year",
  p: "person",
  n: "night",
};
const SHORT_RATE = /(?<=[\d€]) ?p[/.]?(h|d|w|cm|a|p|n)\b\.?/g;
const SLASHED_RATE =
  /(?<=[\d€])(?:\/(?=\p{L}+\b(?! ?[$€£]))| ?\/ ?(?=(?:h|hr|hour|day|night|wk|week|mo|month|yr|year|person)\b(?! ?[$€£])))/giu;
const SLASHED_BUNDLE = /(?<![\d.,$€£])(\d\d?) ?\/ ?(?=[$€£])/g;

/** Writes out a price list's shorthand: "$120/hr" is "$120 per hr", and "2/$30" is "2 for $30". */
export function spelledOut(text: string): string {
  return text
    .replace(SLASHED_BUNDLE, "$1 for ")
    .replace(SLASHED_RATE, " per ")
    .replace(SHORT_RATE, (_, period: string) => ` per ${SHORT_PERIODS[period]}`);
}

const COUNT_BEFORE =
  /(?<!\b(?:size|level|plan|zone|tier|to|under|over|ages?|of|for|at) |[\d.,-])\b(\d\d?) for (?:just |only )?$/i;
const COUNT_AFTER =
  /^ (?:for (?:a (?:pack|set|box) of )?(\d\d?)(?=$|[.,;)!]| of\b)|(?:for|per) (?:an? |the )?(pair|both)\b|an? (pair)\b)/i;

/** How many things an amount buys, where its own words say so: "2 for $30", "$30 a pair". */
export function bundleOf({ ownLead, trail }: Pick<Clause, "ownLead" | "trail">): number | undefined {
  if (!/\bfor\b|pair/i.test(ownLead.slice(-12) + trail.slice(0, 12))) return undefined;
  const after = COUNT_AFTER.exec(withDigits(trail).digits);
  const count = COUNT_BEFORE.exec(withDigits(ownLead).digits)?.[1] ?? after?.[1];
  return count ? Number(count) : after ? 2 : undefined;
}
