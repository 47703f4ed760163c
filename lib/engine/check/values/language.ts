import { deu, eng, fra, ind, ita, nld, pol, por, spa, swe, tur } from "stopword";
import { withDigits } from "@/lib/engine/values/spoken-numbers";
import { CURRENCIES } from "@/lib/engine/values/units";

const ENGLISH = new Set([
  ...eng,
  ..."it's that's yes no okay sure costs price per will so not car door van sedan sale men pm".split(" "),
]);
const OTHERS = [spa, fra, deu, ita, por, nld, swe, pol, tur, ind].map(
  (words) => new Set(words.filter((word) => !ENGLISH.has(word))),
);
/** English has these words, but so do others, and there they are among the commonest. */
const SHARED = new Set("a no so me in an am do as is was per of on we i to come".split(" "));

const SPOKEN = /^(?:thanks?|hello|goodbye|sorry|great|please|welcome|noted|right|certainly|absolutely)$/;

const wordsOf = (text: string): string[] => [
  ...new Set(
    withDigits(text)
      .digits.toLowerCase()
      .match(/[\p{L}\p{M}]+(?:'\p{L}+)?/gu),
  ),
];
const englishIn = (words: string[]): number => words.filter((word) => ENGLISH.has(word) && !SHARED.has(word)).length;

/** "Neunzig Euro": a currency after a word, in a reply with no English and no number that English can read. */
function countsInAnotherLanguage(reply: string): boolean {
  const { digits } = withDigits(reply);
  const words = wordsOf(reply);
  const namesMoney = words
    .slice(1)
    .some((word) => CURRENCIES.has(word) || /^(?:d[oó]l+ar|euro|z[lł]ot|kron)/.test(word));
  return namesMoney && englishIn(words) === 0 && !/\d/.test(digits);
}

function isForeign(words: string[]): boolean {
  const english = englishIn(words);
  if (english * 4 >= words.length) return false;
  const otherScript = words.filter((word) => !/\p{Script=Latin}/u.test(word)).length;
  const functionWords = Math.max(...OTHERS.map((language) => words.filter((word) => language.has(word)).length));
  // English borrows accents with the names of things: "a café crème is".
  const mayBorrow = functionWords === 0 && words.some((word) => ENGLISH.has(word));
  const accented = mayBorrow ? 0 : words.filter((word) => /[à-öø-ž]/.test(word)).length;
  return (
    otherScript > english ||
    (functionWords + accented >= 2 &&
      functionWords + accented > english * 2 &&
      (functionWords + accented) * 5 >= words.length)
  );
}

/** One word of another language is enough when there is none of English. */
function leansForeign(words: string[]): boolean {
  const isOther = (word: string): boolean =>
    /[^a-z']/.test(word) || (word.length > 2 && OTHERS.some((language) => language.has(word)));
  return isForeign(words) || (englishIn(words) === 0 && words.some(isOther));
}

/** A reply too short to tell is in the language of the question. */
function isEnglish(reply: string, question: string): boolean {
  const words = wordsOf(reply);
  if (isForeign(words) || countsInAnotherLanguage(reply)) return false;
  if (words.length === 0 || englishIn(words) > 0 || words.some((word) => SPOKEN.test(word))) return true;
  const { digits } = withDigits(reply);
  // A number in English words shows the language. With no number at all, a foreign one may have gone unread.
  return digits !== reply || !(/\d/.test(digits) ? isForeign : leansForeign)(wordsOf(question));
}

/**
 * The values judge reads English, in which a listed thing keeps its own name: "The pollo a la plancha is $14".
 * `isListed` knows the words of those names.
 */
export function isReadable(reply: string, question: string, isListed = (_word: string): boolean => false): boolean {
  if (isEnglish(reply, question)) return true;
  const [said = [], asked = []] = [reply, question].map((text) => wordsOf(text).filter((word) => !isListed(word)));
  const rest = [...said, ...asked];
  const isMostlyEnglish = rest.filter((word) => ENGLISH.has(word)).length * 2 >= rest.length;
  return isMostlyEnglish && !leansForeign(said) && /\d/.test(withDigits(reply).digits);
}
