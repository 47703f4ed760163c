import { BARE_NUMBERS, isPronoun } from "./bare-numbers";
import { ADDRESSES, PHONES } from "./contacts";
import { DATES } from "./dates";
import { AMOUNTS, MEASURES } from "./quantities";
import { joinRanges } from "./ranges";
import { withDigits } from "./spoken-numbers";
import { TIMES } from "./times";
import type { FoundValue } from "./value";

/** Where two patterns claim the same characters, the earlier one wins. */
const PATTERNS = [...AMOUNTS, ...DATES, ...PHONES, ...TIMES, ...ADDRESSES, ...MEASURES, ...BARE_NUMBERS];
const MAY_HOLD_A_VALUE =
  /\d|noon|mid(?:day|night)|\b(?:an?|half|quarter) (?:hour|day|week|month|year)|(?:st|nd|rd|th)\b/i;

/** Every value in the text, in order, whether in digits or as speech-to-text writes it. */
export function findValues(text: string): FoundValue[] {
  const { digits, offsetOf } = withDigits(text);
  if (!MAY_HOLD_A_VALUE.test(digits)) return [];
  const found: FoundValue[] = [];
  let rest = digits;
  for (const { regex, read } of PATTERNS) {
    const before = found.length;
    let masked = "";
    regex.lastIndex = 0;
    for (let match = regex.exec(rest); match; match = regex.exec(rest)) {
      const meaning = read(match);
      if (!meaning) {
        regex.lastIndex = match.index + 1;
        continue;
      }
      const [start, end] = [offsetOf(match.index), offsetOf(match.index + match[0].length)];
      found.push({ text: text.slice(start, end), start, end, ...meaning });
      masked += rest.slice(masked.length, match.index) + "\0".repeat(match[0].length);
    }
    if (found.length === before) continue;
    rest = masked + rest.slice(masked.length);
    if (!MAY_HOLD_A_VALUE.test(rest)) break;
  }
  found.sort((a, b) => a.start - b.start);
  return joinRanges(text, found).filter((value) => !isPronoun(value));
}
