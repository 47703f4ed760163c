import { LRUCache } from "lru-cache";
import { stemmer } from "stemmer";
import { withDigits } from "@/lib/engine/values/spoken-numbers";

/** Shorter than the published lists, which drop words that tell prices apart: "front", "full", "new", "small". */
const STOP_WORDS = new Set(
  `a about actually after again all also am an and any anything approximately are around as at be because been before
  being both but by can could did do does doing each either else even for from get gets getting give go goes going got
  had has have having he hello help her here hers hey hi him his how i if in into is it its just know let like ll look
  looking m many may me might mine more most much must my need needs no not now of oh ok okay on one only or other otherwise our
  ours own per please re really right roughly s say she should so some sorry still such sure t tell than thank thanks
  that the their them then there these they this those through to too typically uh um until  up ups us  usually ve very want
  wanted was we well were what when where whether which while who why will with would yeah yes you your yours d don
  doesn isn thats whats im ive dont itll thatll aren won didn wondering generally normally currently certainly absolutely great`.split(
    /\s+/,
  ),
);

const DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const DAY = String.raw`\b(mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|(?:s|nes|rs|ur)?days?)?\b\.?`;
const DAY_SPAN = new RegExp(String.raw`${DAY}(?: ?(?:[-–—]|to|through|thru) ?${DAY})?|\bweek(day|end)s?\b`, "g");

function spellOutDays(_: string, first?: string, last?: string, part?: string): string {
  if (part) return ` ${(part === "day" ? DAYS.slice(0, 5) : DAYS.slice(5)).join(" ")} `;
  const [from = 0, to = 0] = [first, last ?? first].map((day) => DAYS.findIndex((name) => name.startsWith(day ?? "")));
  return ` ${[...DAYS, ...DAYS].slice(from, (to < from ? to + 7 : to) + 1).join(" ")} `;
}

/** "Out of network" and "not a member" must not match "in network" and "member". */
const NEGATED =
  /(?:\b(?:non|without|out[ -]of|no)|(?:\bnot|n['’]t) (?:in|an?|have(?: an?y?)?))[ -](?=\p{L})|\bun(?=insured|limited|furnished)/gu;

const SELF_PAY = /\b(?:self|cash|private)[ -]pay\b/g;

/** Written with a hyphen, a space or neither. */
const COMPOUND = /\b(?:(check)[ -](?=(?:in|out|up)\b)|(after)[ -](?=hours)|(co|x|wi|e)-(?=\p{L}))/gu;

const SIZE = /\b(\d{1,4}) ?(?:x|×|by) ?(\d{1,4})\b/g;

/** "10 x 10" and "ten by ten" are one name. */
function withSizes(text: string): string {
  return text.replace(/\b\w+ by \w+/g, (words) => withDigits(words).digits).replace(SIZE, "$1x$2");
}

const stems = new LRUCache<string, string>({ max: 50_000, memoMethod: (word) => stemmer(word) });

/** Speech-to-text writes "cafe" as often as "café". */
export const withoutAccents = (text: string): string => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "");

/** The words that carry the text's meaning: lower-case, stemmed, in order. */
export function contentWords(text: string): string[] {
  const plain = withoutAccents(text.toLowerCase())
    .replace(DAY_SPAN, spellOutDays)
    .replace(SELF_PAY, "uninsured")
    .replace(NEGATED, " non")
    .replace(COMPOUND, "$1$2$3");
  const words = withSizes(plain).match(/[\p{L}\p{M}]+|\d+(?:x\d+)?/gu) ?? [];
  return words.filter((word) => !STOP_WORDS.has(word)).map((word) => stems.memo(word));
}

/** For a search box. The words are in lower case. */
export function holdsAll(text: string, words: string[]): boolean {
  const lower = text.toLowerCase();
  return words.every((word) => lower.includes(word));
}
