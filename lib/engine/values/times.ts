import { EDGE } from "./quantities";
import type { Meaning, Pattern } from "./value";

const HALF_DAY = 720;
const DAY_PART = String.raw`(?: ?([ap])(?:\.m\.| ?m\b|\.m\b)| (?:in the |at |this )(morning|afternoon|evening|night)\b| (tonight)\b)`;

/** With no morning or evening named, an hour up to 12 can be either. */
export function clockTime(hour: number, minute: number, dayPart?: string): Meaning | null {
  if (hour > 24 || minute > 59) return null;
  const early = (hour % 12) * 60 + minute;
  if (hour > 12 || hour === 0) return { kind: "time", readings: [(hour % 24) * 60 + minute] };
  if (!dayPart) return { kind: "time", readings: [early, early + HALF_DAY] };
  return { kind: "time", readings: [/^(a|morning)$/i.test(dayPart) ? early : early + HALF_DAY] };
}

function offsetTime([, amount = "", direction = "", hour, ...dayParts]: RegExpExecArray): Meaning | null {
  const minutes = /half/i.test(amount) ? 30 : /quarter/i.test(amount) ? 15 : Number.parseInt(amount, 10);
  const offset = /past|after/i.test(direction) ? minutes : -minutes;
  if (offset < 0 && /^\d+$/.test(amount)) return null; // "9 to 5" is a range
  const time = clockTime(Number(hour), 0, dayParts.find(Boolean));
  return time && { ...time, readings: time.readings.map((reading) => (reading + offset + 1440) % 1440) };
}

export const TIMES: Pattern[] = [
  {
    regex: new RegExp(
      String.raw`\b(half|(?:a )?quarter|\d\d?(?: minutes)?) (past|after|to|till) (\d\d?)\b(?![:~]|[.,]\d)(?: o['’]? ?clock)?${DAY_PART}?`,
      "gi",
    ),
    read: offsetTime,
  },
  {
    regex: new RegExp(
      String.raw`\bhalf (\d\d?)(?:${DAY_PART}|(?=[.,!?](?!\d)|$| (?:on|to|until|till|today|tomorrow)\b))`,
      "gi",
    ),
    read: ([, hour, ...dayParts]) => clockTime(Number(hour), 30, dayParts.find(Boolean)),
  },
  {
    regex: new RegExp(String.raw`${EDGE}(\d\d?)(?:[:.~ ](\d\d))?(?: o['’]? ?clock)?${DAY_PART}`, "gi"),
    read: ([, hour, minute, ...dayParts]) => clockTime(Number(hour), Number(minute ?? 0), dayParts.find(Boolean)),
  },
  {
    regex:
      /(?<=\b|\0T)(?:(?<=(morning|afternoon|evening|night) (?:at )?))?(\d\d?)(?::(\d\d)(?::\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d(?!:))?)?(?!\d)| ?o['’"]? ?clock)/gi,
    read: ([, dayPart, hour = "", minute]) =>
      clockTime(Number(hour), Number(minute ?? 0), dayPart ?? (hour.startsWith("0") ? "a" : undefined)),
  },
  {
    regex: /\b(?:12 )?(?:(noon|midday)|midnight)\b/gi,
    read: ([, noon]) => ({ kind: "time", readings: [noon ? HALF_DAY : 0] }),
  },
];
