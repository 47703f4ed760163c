import type { Call } from "./call";

const MOST_TERMS = 8;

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
