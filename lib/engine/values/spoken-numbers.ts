const SMALL =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety";
const NUMBERS = new Map<string, number>([
  ...SMALL.split(" ").map((word, index) => [word, index] as const),
  ...TENS.split(" ").map((word, index) => [word, 20 + index * 10] as const),
  ["oh", 0],
]);
const SCALES = new Map([
  ["hundred", 100],
  ["thousand", 1e3],
  ["lakh", 1e5],
  ["million", 1e6],
]);

const DIGIT = "(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)";
const WORD = `(?:${SMALL.replaceAll(" ", "|")}|${TENS.replaceAll(" ", "|")})`;
const SCALE = "(?:hundred|thousand|lakh|million)";
const DICTATED = `(?:(?:double|triple) )?${DIGIT}(?:,?[ -](?:(?:double|triple) )?${DIGIT}\\b){6,14}`;
const DICTATED_REST = new RegExp(`^(?:(?:double|triple|${DIGIT})\\b ?){7,}$`);
const NEXT = `[ -](?:${SCALE}(?:,? and(?= ${WORD}\\b))?|and (?:a half|a quarter|three quarters)(?= (?:${SCALE}|per ?cent|grand)\\b)|(?:oh|point|double|triple)(?= ${DIGIT}\\b)|${WORD})\\b`;
const RUN = new RegExp(`\\b(?:${DICTATED}|(?:a(?= ${SCALE}\\b)|${WORD}\\b)(?:${NEXT}){0,20})`, "gi");

/** "two eighty five" is the two groups 2 and 85; "two hundred eighty five" is one. */
function groupsOf(words: string[]): number[] {
  const groups: number[] = [];
  let thousands = 0;
  let room = 0;
  for (const [index, word] of words.entries()) {
    const scale = SCALES.get(word);
    const number = word === "a" ? 1 : NUMBERS.get(word);
    if (scale) {
      const scaled = ((groups.pop() ?? 1) - thousands) * scale + thousands;
      groups.push(scaled);
      if (scale > 100) thousands = scaled;
      // In "eight hundred five five five oh one four two", the rest is dictated digit by digit.
      room = DICTATED_REST.test(words.slice(index + 1).join(" ")) ? 0 : 100;
    } else if (number !== undefined) {
      const joins = number > 0 && number < room;
      if (!joins) thousands = 0;
      groups.push(joins ? (groups.pop() ?? 0) + number : number);
      if (words[index - 1] === "double") groups.push(number);
      if (words[index - 1] === "triple") groups.push(number, number);
      room = number >= 20 ? 10 : 0;
    }
  }
  return groups;
}

function digitsOf(run: string): string {
  const words = run
    .toLowerCase()
    .replace("and a half", "point five")
    .replace("and a quarter", "point two five")
    .replace("and three quarters", "point seven five")
    .split(/[ ,-]+/);
  const point = words.indexOf("point");
  if (point > 0) {
    const scale = SCALES.has(words.at(-1) ?? "") ? ` ${words.pop()}` : "";
    return `${groupsOf(words.slice(0, point)).join("")}.${groupsOf(words.slice(point + 1)).join("")}${scale}`;
  }
  const groups = groupsOf(words);
  const [first, second = 0, third = 0] = groups;
  if (groups.length === 2 && second >= 10 && second < 100) return `${first}~${second}`;
  if (groups.length === 3 && second === 0 && third < 10) return `${first}~0${third}`;
  if (groups.length === 3 && second >= 10 && third >= 10) return `${first}${second}.${third}`;
  return groups.join("");
}

/**
 * The text with its number words as digits, and the way back to its own offsets. A spoken pair keeps a tilde
 * ("four thirty" is `4~30`), since only the words around it tell a time from a price.
 */
export function withDigits(text: string): { digits: string; offsetOf(index: number): number } {
  const shifts: { from: number; by: number }[] = [];
  let shift = 0;
  const digits = text.replace(RUN, (run: string, start: number) => {
    const written = digitsOf(run);
    const from = start - shift + written.length;
    shift += run.length - written.length;
    shifts.push({ from, by: shift });
    return written;
  });
  if (shifts.length === 0) return { digits, offsetOf: (index) => index };
  const shiftAt = new Int32Array(digits.length + 1);
  for (const [index, { from, by }] of shifts.entries()) shiftAt.fill(by, from, shifts[index + 1]?.from);
  return { digits, offsetOf: (index) => index + (shiftAt[index] ?? 0) };
}
