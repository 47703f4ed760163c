import { deu, eng, fra, ind, ita, nld, pol, por, spa, swe, tur } from "stopword";
import { withDigits } from "@/lib/values/spoken-numbers";

const ENGLISH = new Set([
  ...eng,
  "it's",
  "that's",
  "yes",
  "no",
  "okay",
  "sure",
  "costs",
  "price",
  "per",
  "dollars",
  "will",
  "so",
  "not",
  "car",
  "door",
  "van",
  "sedan",
  "sale",
  "men",
  "pm",
]);
const OTHERS = [spa, fra, deu, ita, por, nld, swe, pol, tur, ind].map(
  (words) => new Set(words.filter((word) => !ENGLISH.has(word))),
);
/** English has these words, but so do others, and there they are among the commonest. */
const SHARED = new Set([
  "a",
  "no",
  "so",
  "me",
  "in",
  "an",
  "am",
  "do",
  "as",
  "is",
  "was",
  "per",
  "of",
  "on",
  "we",
  "i",
  "to",
  "come",
]);

const wordsOf = (text: string): string[] => [
  ...new Set(
    withDigits(text)
      .digits.toLowerCase()
      .match(/[\p{L}\p{M}]+(?:'\p{L}+)?/gu),
  ),
];
const englishIn = (words: string[]): number => words.filter((word) => ENGLISH.has(word) && !SHARED.has(word)).length;

function isForeign(words: string[]): boolean {
  const english = englishIn(words);
  if (english * 4 >= words.length) return false;
  const otherScript = words.filter((word) => !/\p{Script=Latin}/u.test(word)).length;
  const functionWords = Math.max(...OTHERS.map((language) => words.filter((word) => language.has(word)).length));
  const accented = words.filter((word) => /[à-öø-ž]/.test(word)).length;
  return (
    otherScript > english ||
    (functionWords + accented >= 2 &&
      functionWords + accented > english * 2 &&
      (functionWords + accented) * 5 >= words.length)
  );
}

/** The values judge reads English. A reply too short to tell is in the language of the question. */
export function isReadable(reply: string, question: string): boolean {
  const words = wordsOf(reply);
  return !isForeign(words) && (words.length === 0 || englishIn(words) > 0 || !isForeign(wordsOf(question)));
}
