import type { Knowledge, Passage } from "@/lib/engine/knowledge/knowledge";
import { usualWord } from "@/lib/engine/knowledge/subject-words";
import { contentWords } from "@/lib/engine/knowledge/words";
import { sentencesOf } from "@/lib/engine/values/clauses";
import { type Statement, statementsIn } from "./statements";

/** A statement of the documents that is about the same thing as a sentence of a reply. */
export type Bearing = {
  statement: Statement;
  /** The sentence, after the caller's question where that says what it is about: "Is there parking? No." */
  claim: string;
  /** Whether the statement names all that the sentence and its question do. */
  coversIt: boolean;
  /** Whether the passage has one of their words only elsewhere, as "the indoor pool" has beside "the outdoor pool". */
  hasARival: boolean;
};

const SHORTLIST = 8;
const MOST_STATEMENTS = 2;
/** Of the words of the sentence, or of its question. */
const LEAST_SHARE = 0.5;
/** A statement this close to the best may be the exception to it. */
const NEARLY_AS_GOOD = 0.8;
/** A word that this many of the passages found have, such as the business's name, tells none apart. */
const COMMON = { share: 0.7, amongAtLeast: 4 };

/** They say that a thing is on offer, or where, or politely. */
const FILLER = new Set(
  contentWords(
    `unfortunately afraid apologize apologies indeed definitely actually course fortunately appears seems allow permit
    provide accept offer option service serve feature location place business property establishment guests customers
    site onsite able possible welcome cannot available located take come time sadly`,
  ),
);

/** "No parking" and "parking" are about one thing. */
function claimWords(text: string): string[] {
  const words = contentWords(text.replace(/\bno\b|n['’]t\b|\bnot\b/gi, " ")).map(usualWord);
  // Numbers are the values check's to compare.
  return [...new Set(words)].filter((word) => !FILLER.has(word) && !/^\d+$/.test(word));
}

const shareOf = (words: string[], among: string[]): number =>
  words.filter((word) => among.includes(word)).length / Math.max(words.length, 1);

/** The best first. `extra` are passages from another source. */
export function bearingsOn(sentence: string, caller: string, knowledge: Knowledge, extra: Passage[]): Bearing[] {
  const heard = sentencesOf(caller).map(({ text }) => text);
  const asked = heard.findLast((text) => text.endsWith("?")) ?? heard.at(-1) ?? "";
  const found = [...knowledge.search(`${asked} ${sentence}`, SHORTLIST), ...extra].map((passage) => ({
    passage,
    around: claimWords(passage.text),
  }));
  const isCommon = (word: string): boolean =>
    found.length >= COMMON.amongAtLeast &&
    found.filter(({ around }) => around.includes(word)).length > found.length * COMMON.share;
  const telling = (text: string): string[] => claimWords(text).filter((word) => !isCommon(word));
  const [said, questioned] = [telling(sentence), telling(asked)];
  const answersIt = said.length === 0 || shareOf(said, questioned) > 0 || /^\W*(?:yes|no)\b/i.test(sentence);
  const wanted = answersIt ? questioned : [];
  const all = [...new Set([...said, ...wanted])];

  const ranked = found
    .flatMap(({ passage, around }) =>
      statementsIn(passage).map((statement) => {
        const words = claimWords(`${statement.heading}\n${statement.text}`);
        return { statement, words, around, fit: shareOf(all, words) };
      }),
    )
    .filter(({ words }) => Math.max(shareOf(said, words), shareOf(wanted, words)) >= LEAST_SHARE)
    .sort((a, b) => b.fit - a.fit);
  return ranked
    .filter(({ fit }) => fit >= NEARLY_AS_GOOD * (ranked[0]?.fit ?? 0))
    .slice(0, MOST_STATEMENTS)
    .map(({ statement, words, around, fit }) => ({
      statement,
      claim: shareOf(said, words) > 0 ? sentence : `${asked} ${sentence}`,
      coversIt: fit === 1,
      hasARival: all.some((word) => around.includes(word) && !words.includes(word)),
    }));
}
