import { stemmer } from "stemmer";
import { EDGE, NUMBER, readingsOf } from "./quantities";
import { clockTime } from "./times";
import type { Meaning, Pattern, Value } from "./value";

const NAMES_A_THING =
  /(?:#|\b(?:step|option|room|suite|unit|bay|gate|level|tier|model|type|size|plan|zone|result|item|press|version|route|apt|extension|ext|code|id|no|number|ending in|ending|flight|seat)\.? |[a-z]-|\/)$/i;
const NOT_COUNTED =
  /^(?:a|an|and|or|to|for|per|each|plus|with|without|in|on|at|of|if|is|are|was|as|but|so|the|that|this|which|when|after|before|until|till|through|from|by|total|even|flat|including|today|tomorrow|altogether|please|right|every|sharp|daily|monthly|instead|now|you|we|i|it|[a-z]+days?|[a-z]{4,}(?:ed|ly))$/i;
const LEADS_TO_A_TIME = /\b(?<!(?:priced|starts?|starting|looking|rated|in) )(?:at|until|till|by) $/i;

/** "four thirty" or "6", once the words around it have shown that it is a time. */
export function asClockTime({ readings }: Meaning): Meaning | null {
  const number = readings.at(-1) ?? 0;
  return clockTime(Math.trunc(number), Math.round((number % 1) * 100));
}

function read(match: RegExpExecArray): Meaning | null {
  const [, number = "", noun] = match;
  const before = match.input.slice(Math.max(0, match.index - 20), match.index);
  const after = match.input.slice(match.index + number.length, match.index + number.length + 2);
  const isListMarker = /(?:^|\n|: )\s*$/.test(before) && /^[.)] /.test(after) && number.length <= 2;
  const isInASize =
    /\d (?:by|x|×) $/.test(before) || /^\d+ (?:by|x|×) \d/.test(match.input.slice(match.index, match.index + 12));
  // "Twenty-one C", and the digits of a code that is spelled out.
  const isInACode =
    /^ [B-HJ-Z]\b/.test(match.input.slice(match.index + number.length, match.index + number.length + 3)) ||
    /(?:^|\s)[A-Z] [A-Z] $/.test(before);
  if (isListMarker || isInASize || isInACode || NAMES_A_THING.test(before)) return null;
  const bare: Meaning = { kind: "number", readings: readingsOf(number) };
  if (noun === "or" && /\b(?:groups?|party|parties) of $/i.test(before))
    return { ...bare, kind: "count", unit: stemmer("people") };
  if (noun && !NOT_COUNTED.test(noun)) {
    const isYearOrName = /^(?:19|20)~?\d\d$/.test(number) || /^[A-Z][a-z]/.test(noun);
    return isYearOrName ? null : { ...bare, kind: "count", unit: stemmer(noun) };
  }
  if (/^(?:19|20)~?\d\d$/.test(number) && /\b(?:since|in|a|your|my|from|year) $/i.test(before)) return null;
  return (LEADS_TO_A_TIME.test(before) ? asClockTime(bare) : null) ?? bare;
}

/** Counts, and numbers with no unit. Years, models, codes and list markers are neither. */
export const BARE_NUMBERS: Pattern[] = [
  { regex: new RegExp(`${EDGE}(${NUMBER})(?![\\w/])(?=[ -]([a-z]+)|)`, "gi"), read },
];

/** "One" is mostly a pronoun: "that one", "one moment". */
export function isPronoun(value: Value): boolean {
  return (
    /^one$/i.test(value.text) && (value.kind === "number" || /^(?:moment|more|thing|last)$/.test(value.unit ?? ""))
  );
}
