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
const GROUP = new RegExp(
  String.raw`\b(?:(double|triple) )?(?:(\w{3,5}ty)[ -](${UNIT})|(\d+|${[...WORDS.keys()].join("|")}))\b(?<!\bo(?=['’]))`,
  "gi",
);
/** What a transcript puts between the digits of one number. */
const GAP = /^(?:[\s,./()…\p{Pd}]|\b(?:u[hm]+|er|dash|then|and)\b){1,12}$/iu;

export type DigitGroup = { start: number; end: number; digits: string; spoken: boolean };

function digitsOf([, repeat = "", tens, unit = "", single = ""]: RegExpExecArray): string {
  const read = (word: string): string => WORDS.get(word.toLowerCase()) ?? word.replace(/\D/g, "");
  const digits = tens ? read(tens).slice(0, 1) + read(unit) : read(single);
  return digits.slice(0, 1).repeat(["", "double", "triple"].indexOf(repeat.toLowerCase())) + digits;
}

/** Each stretch of digits, written or dictated, with nothing between them but what a pause leaves. */
export function digitRuns(text: string): DigitGroup[][] {
  // Most text has none, and `matchAll` copies its pattern each time.
  if (text.search(GROUP) < 0) return [];
  const runs: DigitGroup[][] = [];
  for (const match of text.matchAll(GROUP)) {
    const spoken = /[a-z]/i.test(match[0]);
    const group = { start: match.index, end: match.index + match[0].length, digits: digitsOf(match), spoken };
    const run = runs.at(-1) ?? [];
    const last = run.at(-1);
    if (last && GAP.test(text.slice(last.end, group.start))) run.push(group);
    else runs.push([group]);
  }
  return runs;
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
