import { digitRuns, digitsIn } from "@/lib/base/privacy/digit-runs";
import type { Call } from "./call";
import { exchangesOf } from "./call";
import { callerOf } from "./caller";

const MOST_TERMS = 8;
const MATCH_LENGTH = 240;

/** Without case, accents or punctuation: both databases then match alike, and no character is a wildcard. */
export function plain(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f'’]|(?<=\d),(?=\d{3})/g, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim();
}

const FEWEST_PHONE_DIGITS = 7;
/** The rest of a longer number is its country's code, which people leave out. */
const MOST_PHONE_DIGITS = 10;

/** The words, and then each long number in one piece, however it was spaced or dictated. */
function searchable(texts: string[]): string {
  const numbers = texts.flatMap(digitRuns).map(digitsIn);
  return ` ${[plain(texts.join(" ")), ...numbers.filter(({ length }) => length >= FEWEST_PHONE_DIGITS)].join(" ")}`;
}

/** The text that a search of calls looks through. */
export function searchWordsOf(call: Call): string {
  const { names, numbers } = callerOf(call);
  const said = exchangesOf(call).flatMap(({ caller, reply }) => [caller ?? "", reply]);
  const tags = call.qa?.flatMap((result) => result.tags.map(({ tag }) => tag)) ?? [];
  return searchable([call.id, ...names, ...numbers, ...said, ...tags]);
}

/** Each word or quoted phrase, as it must occur in that text: at the start of a word, where the script has spaces. A phone number is one term. */
export function searchTermsOf(query: string): string[] {
  const digits = /^[\d\s()+./-]+$/.test(query) ? query.replace(/\D/g, "").replace(/^0+/, "") : "";
  if (digits.length >= FEWEST_PHONE_DIGITS) return [digits.slice(-MOST_PHONE_DIGITS)];
  const terms = (query.match(/["“][^"”]*["”]|\S+/g) ?? []).map(plain).filter(Boolean);
  return terms.slice(0, MOST_TERMS).map((term) => (/^[\p{Script=Latin}\d]/u.test(term) ? ` ${term}` : term));
}

export type Match = { turn: number; text: string };

/** The sentence that holds the most terms. Null when they are in none. */
export function matchIn(call: Call, terms: string[]): Match | null {
  let best: { match: Match | null; held: number } = { match: null, held: 0 };
  for (const [turn, { caller, reply }] of exchangesOf(call).entries()) {
    for (const sentence of `${caller ?? ""}\n${reply}`.split(/(?<=[.?!])\s|\n/)) {
      const words = searchable([sentence]);
      const held = terms.filter((term) => words.includes(term)).length;
      if (held > best.held) best = { held, match: { turn, text: sentence.slice(0, MATCH_LENGTH) } };
    }
  }
  return best.match;
}
