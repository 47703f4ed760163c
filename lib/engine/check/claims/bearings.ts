import type { Knowledge, Passage } from "@/lib/engine/knowledge/knowledge";
import { usualWord } from "@/lib/engine/knowledge/subject-words";
import { contentWords } from "@/lib/engine/knowledge/words";
import { sentencesOf } from "@/lib/engine/values/clauses";

/** A passage that is about the same thing as a sentence of a reply. */
export type Bearing = {
  passage: Passage;
  /** The sentence or row of the passage that bears most on it. */
  statement: string;
  /** The sentence, after the caller's question where it says nothing alone: "Is there parking? No, there isn't." */
  claim: string;
  /** Whether the passage names all that the claim does. A small model agrees with a claim that is only half there. */
  coversIt: boolean;
};

const SHORTLIST = 8;
const MOST_PASSAGES = 2;
/** Of the words of the sentence, or of its question. */
const LEAST_SHARE = 0.5;
/** A passage this close to the best may be the exception to it. */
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
const topicWords = (text: string): string[] =>
  [...new Set(contentWords(text.replace(/\bno\b|n['’]t\b|\bnot\b/gi, " ")).map(usualWord))].filter(
    (word) => !FILLER.has(word),
  );

const shareOf = (words: string[], among: string[]): number =>
  words.filter((word) => among.includes(word)).length / Math.max(words.length, 1);

/** The best first. `extra` are passages from another source. */
export function bearingsOn(sentence: string, asked: string, knowledge: Knowledge, extra: Passage[]): Bearing[] {
  const found = [...knowledge.search(`${asked} ${sentence}`, SHORTLIST), ...extra].map((passage) => ({
    passage,
    words: topicWords(passage.text),
  }));
  const isCommon = (word: string): boolean =>
    found.length >= COMMON.amongAtLeast &&
    found.filter(({ words }) => words.includes(word)).length > found.length * COMMON.share;
  const telling = (text: string): string[] => topicWords(text).filter((word) => !isCommon(word));
  const [said, wanted] = [telling(sentence), telling(asked)];
  const answersIt = said.length === 0 || shareOf(said, wanted) > 0 || /^\W*(?:yes|no)\b/i.test(sentence);

  const ranked = found
    .map((each) => ({ ...each, fit: Math.max(shareOf(said, each.words), answersIt ? shareOf(wanted, each.words) : 0) }))
    .filter(({ fit }) => fit >= LEAST_SHARE)
    .sort((a, b) => b.fit - a.fit);
  return ranked
    .filter(({ fit }) => fit >= NEARLY_AS_GOOD * (ranked[0]?.fit ?? 0))
    .slice(0, MOST_PASSAGES)
    .flatMap(({ passage, words }) => {
      const overlap = (text: string): number => shareOf([...said, ...wanted], topicWords(text));
      const [statement] = statementsIn(passage).sort((a, b) => overlap(b) - overlap(a));
      const standsAlone = shareOf(said, words) > 0;
      const claim = standsAlone ? sentence : `${asked} ${sentence}`;
      const coversIt = shareOf(standsAlone ? said : [...said, ...wanted], words) === 1;
      return statement ? { passage, statement, claim, coversIt } : [];
    });
}

/** A passage's headings and questions state nothing. */
function statementsIn({ text }: Passage): string[] {
  const isHeading = (line: string, at: number, lines: string[]): boolean =>
    at === 0 && lines.length > 1 && (line.includes(" > ") || !/[.:]/.test(line));
  const body = text.split("\n").filter((line, at, lines) => !isHeading(line, at, lines));
  return sentencesOf(body.join("\n")).flatMap((sentence) => (sentence.text.endsWith("?") ? [] : sentence.text));
}
