import type { Call } from "./call";

const MOST_TERMS = 8;
const MATCH_LENGTH = 240;

/** Without case, accents or punctuation: both databases then match alike, and no character is a wildcard. */
function plain(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f'’]|(?<=\d),(?=\d{3})/g, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim();
}

/** The text that a search of calls looks through. */
export function searchWordsOf({ id, turns }: Pick<Call, "id" | "turns">): string {
  return ` ${plain([id, ...turns.flatMap(({ caller, reply }) => [caller ?? "", reply])].join(" "))}`;
}

/** Each word or quoted phrase, as it must occur in that text: at the start of a word, where the script has spaces. */
export function searchTermsOf(query: string): string[] {
  const terms = (query.match(/["“][^"”]*["”]|\S+/g) ?? []).map(plain).filter(Boolean);
  return terms.slice(0, MOST_TERMS).map((term) => (/^[\p{Script=Latin}\d]/u.test(term) ? ` ${term}` : term));
}

export type Match = { turn: number; text: string };

/** The sentence that holds the most terms. Null when only the call's id does. */
export function matchIn({ turns }: Call, terms: string[]): Match | null {
  let best: { match: Match | null; held: number } = { match: null, held: 0 };
  for (const [turn, { caller, reply }] of turns.entries()) {
    for (const sentence of `${caller ?? ""}\n${reply}`.split(/(?<=[.?!])\s|\n/)) {
      const words = ` ${plain(sentence)}`;
      const held = terms.filter((term) => words.includes(term)).length;
      if (held > best.held) best = { held, match: { turn, text: sentence.slice(0, MATCH_LENGTH) } };
    }
  }
  return best.match;
}
