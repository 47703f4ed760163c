import { DateTime } from "luxon";
import { type Call, type Turn, toolCallsOf } from "@/lib/engine/calls/call";
import { type Clock, clockAt, dayReading, instantIn, localDays } from "@/lib/engine/check/clock";
import { hasFailed } from "@/lib/engine/check/tool-results";
import { type Fault, fault } from "@/lib/engine/check/verdict";
import { sentencesOf } from "@/lib/engine/values/clauses";
import { findValues } from "@/lib/engine/values/find-values";
import { sameValue } from "@/lib/engine/values/same-value";
import type { FoundValue } from "@/lib/engine/values/value";
import { spanOf } from "./speech";

const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const DAYS_AHEAD: Record<string, number> = {
  yesterday: -1,
  today: 0,
  tonight: 0,
  tomorrow: 1,
  "day after tomorrow": 2,
};
export const DAY_WORD = new RegExp(
  String.raw`\b(?:day after tomorrow|${[...WEEKDAYS, "yesterday", "today", "tonight", "tomorrow"].join("|")})\b`,
  "gi",
);
const TURNS_BACK = 20;
const MAX_GIVEN = 4;
const ISO_DAY = /\b\d{4}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-]\d\d:?\d\d)?)?/g;

/** Whether "Friday" or "tomorrow" can be this day. With no clock, "tomorrow" can be any. */
export function canMean(word: string, day: DateTime, clock: Clock): boolean {
  const ahead = DAYS_AHEAD[word.toLowerCase()];
  if (ahead === undefined) return WEEKDAYS[day.weekday - 1] === word.toLowerCase();
  return !clock.now || localDays(clock.now, clock).some((today) => today.plus({ days: ahead }).hasSame(day, "day"));
}

export function daysOf(iso: string, clock: Clock): DateTime[] {
  const instant = instantIn(iso);
  const written = DateTime.fromISO(iso.slice(0, 10), { zone: "UTC" });
  return [written, ...(instant?.offset === 0 ? localDays(instant, clock) : [])].filter(({ isValid }) => isValid);
}

export const isOn = (value: FoundValue, day: DateTime): boolean =>
  sameValue(value, { kind: "date", readings: [dayReading(day)] });
export const datesIn = (text: string): FoundValue[] => findValues(text).filter(({ kind }) => kind === "date");

/** The days that a spoken date can be: in its own year, in that of a tool's date, or else near the call. */
function daysMeant(date: FoundValue, call: Call, at: number, clock: Clock): DateTime[] {
  const [reading = 0, ...others] = date.readings;
  if (reading < 100 || others.length > 0 || date.upper) return [];
  const inYear = (year: number): DateTime => DateTime.utc(year, Math.floor(reading / 100), reading % 100);
  if (date.unit) return [inYear(Number(date.unit))];
  const results = call.turns
    .slice(Math.max(0, at - TURNS_BACK), at + 1)
    .flatMap(toolCallsOf)
    .map(({ result }) => result)
    .join();
  const years = new Set(results.match(/\b20\d\d\b/g));
  const { now } = clock;
  const near = now
    ? [-1, 0, 1]
        .map((years) => inYear(now.year + years))
        .filter((day) => day > now.minus({ months: 4 }) && day < now.plus({ months: 12 }))
    : [];
  return [...near, ...[...years].map((year) => inYear(Number(year)))];
}

const SETTLES =
  /\b(?:(?:booked|(?:re)?scheduled|reserved|confirmed|all set)(?: you)?(?: in)? (?:for|on)|see you(?: on)?|your \w+ is(?: on| for)?) $/i;
/** When a record was written is not when anything is to happen. */
const STAMPED = /"\w*(?:ed_?[aA]t|[cC]reated|[uU]pdated|timestamp|now|birth|dob)\w*": ?"[^"]*"/g;

/** "Friday, March 13th" for a Saturday, and "booked for Friday" where the tool has just said Thursday. */
export function dayFaults(call: Call, at: number, turn: Turn): Fault[] {
  const words = [...turn.reply.matchAll(DAY_WORD)];
  if (words.length === 0) return [];
  const dates = datesIn(turn.reply);
  const fresh = toolCallsOf(turn).filter((made) => !hasFailed(made));
  if (dates.length === 0 && fresh.length === 0) return [];
  const clock = clockAt(call, at);
  const given = [...new Set(fresh.flatMap(({ result }) => result.replace(STAMPED, "").match(ISO_DAY) ?? []))];
  const isNamedByATool = (word: string): boolean =>
    fresh.some(({ result }) => result.toLowerCase().includes(word.toLowerCase()));
  return words.flatMap((word) => {
    const span = spanOf(word as RegExpExecArray);
    const date = dates.find(
      ({ start }) =>
        start >= span.end && /^(?:['’]s date)?,? (?:is |which is |the )?$/.test(turn.reply.slice(span.end, start)),
    );
    const sentence = sentencesOf(turn.reply).findLast(({ start }) => start <= span.start)?.text ?? "";
    const isSettled =
      words.length === 1 &&
      dates.length === 0 &&
      given.length <= MAX_GIVEN &&
      SETTLES.test(turn.reply.slice(0, span.start)) &&
      !/\bnot\b|n['’]t\b|\?$/.test(sentence) &&
      !/^today$/i.test(span.text) &&
      !isNamedByATool(span.text);
    const days = date ? daysMeant(date, call, at, clock) : isSettled ? given.flatMap((iso) => daysOf(iso, clock)) : [];
    const [day] = days;
    if (!day?.isValid || days.some((each) => canMean(span.text, each, clock))) return [];
    const weekday = day.setLocale("en-US").toFormat("cccc");
    const isRelative = span.text.toLowerCase() in DAYS_AHEAD;
    const reasoning = `The reply says ${span.text}, but ${day.setLocale("en-US").toFormat("MMMM d, yyyy")} is ${isRelative ? "another day" : `a ${weekday}`}.`;
    return fault({ level: "serious", failureType: "ungrounded_fabrication", span, reasoning });
  });
}
