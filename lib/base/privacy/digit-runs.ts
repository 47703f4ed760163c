import { type NumberWords, otherLanguageOf, withPlainFigures } from "./number-words";

const WORDS = new Map([
  ..."zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
    .split(" ")
    .map((word, value) => [word, String(value)] as const),
  ..."twenty thirty forty fifty sixty seventy eighty ninety"
    .split(" ")
    .map((word, index) => [word, `${index + 2}0`] as const),
  ["oh", "0"],
  ["o", "0"],
  ["hundred", "00"],
  ["thousand", "000"],
]);

const UNIT = "one|two|three|four|five|six|seven|eight|nine";
const ENGLISH = String.raw`\b(?:(\w{3,5}ty)[ -](${UNIT})|(\d+|${[...WORDS.keys()].join("|")}))\b(?<!\bo(?=['’]))`;
const TWICE = ["double", "doble", "doppel", "doppio", "डबल"];
const REPEAT = `(?:(${[...TWICE, "triple", "ट्रिपल"].join("|")}) )?`;
/** What a transcript puts between the digits of one number. */
const GAP =
  /^(?:[\s,./()…、，。।،\p{Pd}]|\b(?:u[hm]+|e[hr]|dash|then|and|y|e|et|und|luego|puis|dann|phir)\b|फिर){1,12}$/iu;

export type DigitGroup = { start: number; end: number; digits: string; spoken: boolean };

const ENGLISH_GROUP = new RegExp(String.raw`\b${REPEAT}()${ENGLISH}`, "gi");
const groupPatterns = new Map<NumberWords, RegExp>();

/** People mix English numbers into any language. */
function groupPatternOf(language: NumberWords): RegExp {
  const words = (): string =>
    [...language.keys()]
      .sort((a, b) => b.length - a.length)
      .join("|")
      .replaceAll(" ", "[ -]");
  const pattern =
    groupPatterns.get(language) ??
    new RegExp(String.raw`${REPEAT}(?:(?<![\p{L}\p{M}])(${words()})(?![\p{L}\p{M}])|${ENGLISH})`, "giu");
  groupPatterns.set(language, pattern);
  return pattern;
}

function digitsOf([, repeat, other, tens, unit = "", single = ""]: RegExpExecArray, language?: NumberWords): string {
  const read = (word: string): string => WORDS.get(word.toLowerCase()) ?? word.replace(/\D/g, "");
  const english = tens ? read(tens).slice(0, 1) + read(unit) : read(single);
  const digits = other ? (language?.get(other.toLowerCase().replaceAll("-", " ")) ?? "") : english;
  const repeats = repeat ? 2 - Number(TWICE.includes(repeat.toLowerCase())) : 0;
  return digits.slice(0, 1).repeat(repeats) + digits;
}

/** Each stretch of digits, written or dictated, with nothing between them but what a pause leaves. */
export function digitRuns(written: string): DigitGroup[][] {
  const text = withPlainFigures(written);
  const language = otherLanguageOf(text);
  const pattern = language ? groupPatternOf(language) : ENGLISH_GROUP;
  // Most text has none, and `matchAll` copies its pattern each time.
  if (text.search(pattern) < 0) return [];
  const runs: DigitGroup[][] = [];
  for (const match of text.matchAll(pattern)) {
    const [start, end] = [match.index, match.index + match[0].length];
    const group = { start, end, digits: digitsOf(match, language), spoken: /\D/.test(match[0]) };
    const run = runs.at(-1) ?? [];
    const last = run.at(-1);
    if (last && GAP.test(text.slice(last.end, start))) run.push(group);
    else runs.push([group]);
  }
  return runs;
}

/** The other way to hear a run: "four thousand twelve" is 4012, where digit by digit it is 4 000 12. */
export function asWholeNumbers(text: string, run: DigitGroup[]): DigitGroup[] {
  function joined(groups: DigitGroup[], join: (first: string, next: string) => string | null): DigitGroup[] {
    const whole: DigitGroup[] = [];
    for (const group of groups) {
      const last = whole.at(-1);
      const digits =
        last?.spoken && !text.slice(last.end, group.start).includes(",") && join(last.digits, group.digits);
      if (digits) whole[whole.length - 1] = { ...last, end: group.end, digits };
      else whole.push(group);
    }
    return whole;
  }
  const scaled = joined(run, (first, next) => (/^00+$/.test(next) ? first + next : null));
  return joined(scaled, (first, next) =>
    first.endsWith("0".repeat(Math.max(2, next.length))) ? first.slice(0, -next.length) + next : null,
  );
}

export const digitsIn = (groups: DigitGroup[]): string => groups.map(({ digits }) => digits).join("");

/** The text with each of these stretches, which must be in order, replaced. */
export function replaceRuns(text: string, runs: DigitGroup[][], replacement: string): string {
  let done = 0;
  let result = "";
  for (const run of runs) {
    result += text.slice(done, run[0]?.start) + replacement;
    done = run.at(-1)?.end ?? done;
  }
  return result + text.slice(done);
}
