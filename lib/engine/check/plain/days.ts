import { DateTime } from "luxon";
import { type Call, type Turn, toolCallsOf } from "@/lib/engine/calls/call";
import { type Clock, clockAt, dayReading, instantIn, localDays } from "@/lib/engine/check/clock";
import { hasFailed, onlyReads } from "@/lib/engine/check/tool-results";
import { type Fault, fault } from "@/lib/engine/check/verdict";
import { sentencesOf } from "@/lib/engine/values/clauses";
import { findValues } from "@/lib/engine/values/find-values";
import { sameValue } from "@/lib/engine/values/same-value";
import type { FoundValue } from "@/lib/engine/values/value";
import { spanOf } from "./speech";
import type { Argument, Mismatch } from "./tool-calls";

const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const DAYS_AHEAD: Record<string, number> = {
  yesterday: -1,
  today: 0,
  tonight: 0,
  tomorrow: 1,
  "day after tomorrow": 2,
};
const DAY_WORD = new RegExp(
  String.raw`\b(?:day after tomorrow|${[...WEEKDAYS, "yesterday", "today", "tonight", "tomorrow"].join("|")})\b`,
  "gi",
);
const ISO_DAY = /\b\d{4}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-]\d\d:?\d\d)?)?/g;

/** Whether "Friday" or "tomorrow" can be this day. With no clock, "tomorrow" can be any. */
function canMean(word: string, day: DateTime, clock: Clock): boolean {
  const ahead = DAYS_AHEAD[word.toLowerCase()];
  if (ahead === undefined) return WEEKDAYS[day.weekday - 1] === word.toLowerCase();
  return !clock.now || localDays(clock.now, clock).some((today) => today.plus({ days: ahead }).hasSame(day, "day"));
}

function daysOf(iso: string, clock: Clock): DateTime[] {
  const instant = instantIn(iso);
  const written = DateTime.fromISO(iso.slice(0, 10), { zone: "UTC" });
  return [written, ...(instant?.offset === 0 ? localDays(instant, clock) : [])].filter(({ isValid }) => isValid);
}

const isOn = (value: FoundValue, day: DateTime): boolean =>
  sameValue(value, { kind: "date", readings: [dayReading(day)] });
const datesIn = (text: string): FoundValue[] => findValues(text).filter(({ kind }) => kind === "date");

const ONE_DAY =
  /^(?!.*(?:end|to|until|from|out|return|birth|dob|expir|min|max|after|before|old|current|original)(?:_|$|[A-Z]))\w*(?:date|day|start|time|when|slot|at)\w*$/i;
/** These leave the day to the agent, or count it from another. */
const VAGUE_DAY =
  /\b(?:week(?:end|day)?s?|months?|days|nights?|after|before|later|earlier|next day|following|around|any|earliest|soonest|asap|either|flexible|or so|not|\d\d?(?:st|nd|rd|th))\b|n['’]t\b/i;
const TURNS_BACK = 3;

/** A date that is none of those the caller asked for, the agent proposed or a tool gave. */
export function wrongDay({ name, text, made, call, at, earlier }: Argument): Mismatch | null {
  if (!/^\d{4}-\d\d-\d\d/.test(text) || !ONE_DAY.test(name)) return null;
  const clock = clockAt(call, at);
  const days = daysOf(text, clock);
  const recent = call.turns.slice(Math.max(0, at - TURNS_BACK), at + 1).map(({ caller }) => caller ?? "");
  const asked = recent
    .flatMap((line) => [...datesIn(line).map((date) => date.text), ...(line.match(DAY_WORD) ?? [])])
    .at(-1);
  const withoutDates = (line: string): string =>
    datesIn(line)
      .reduce((rest, date) => rest.replace(date.text, ""), line)
      .replace(DAY_WORD, "");
  if (!asked || days.length === 0 || recent.some((line) => VAGUE_DAY.test(withoutDates(line)))) return null;

  const spoken = call.turns
    .slice(0, at + 1)
    .flatMap(({ caller, reply }, index) => [caller ?? "", index < at ? reply : ""]);
  const isSpoken = (day: DateTime): boolean =>
    spoken.some(
      (line) =>
        datesIn(line).some((date) => isOn(date, day) || date.upper) ||
        line.match(DAY_WORD)?.some((word) => canMean(word, day, clock)),
    );
  // A result that only echoes a wrong date does not make it right.
  const written = [
    JSON.stringify(call.context),
    ...earlier.filter((other) => !other.arguments.includes(text.slice(0, 10))).map(({ result }) => result),
  ];
  // Looking at the days around the one that was asked for is no fault.
  const looksAround =
    onlyReads(made) &&
    [...earlier, ...toolCallsOf(call.turns[at] as Turn)].some(
      (other) => other.name === made.name && !other.arguments.includes(text.slice(0, 10)),
    );
  if (
    looksAround ||
    days.some((day) => isSpoken(day) || written.some((source) => source.includes(day.toISODate() ?? "")))
  )
    return null;
  return {
    reasoning: `was given ${days[0]?.setLocale("en-US").toFormat("cccc, MMMM d")}, and the caller said ${asked}`,
    said: asked,
  };
}

/** The days that a spoken date can be: in its own year, in that of a tool's date, or else near the call. */
function daysMeant(date: FoundValue, call: Call, at: number, clock: Clock): DateTime[] {
  const results = call.turns
    .slice(0, at + 1)
    .flatMap(toolCallsOf)
    .map(({ result }) => result);
  const recorded = (results.join().match(ISO_DAY) ?? [])
    .flatMap((iso) => daysOf(iso.slice(0, 10), clock))
    .filter((day) => isOn(date, day));
  const [reading = 0, ...others] = date.readings;
  if (reading < 100 || others.length > 0 || date.upper) return [];
  const inYear = (year: number): DateTime => DateTime.utc(year, Math.floor(reading / 100), reading % 100);
  const { now } = clock;
  const near = now
    ? [-1, 0, 1]
        .map((years) => inYear(now.year + years))
        .filter((day) => day > now.minus({ months: 4 }) && day < now.plus({ months: 12 }))
    : [];
  return date.unit ? [inYear(Number(date.unit))] : [...recorded, ...near];
}

const SETTLES = /\b(?:booked|(?:re)?scheduled|reserved|confirmed|see you|(?:is|are|['’]s) (?:on|for))\b/i;

/** "Friday, March 13th" for a Saturday, and "booked for Friday" where the tool has just said Thursday. */
export function dayFaults(call: Call, at: number, turn: Turn): Fault[] {
  const words = [...turn.reply.matchAll(DAY_WORD)];
  if (words.length === 0) return [];
  const dates = datesIn(turn.reply);
  const fresh = toolCallsOf(turn).filter((made) => !hasFailed(made));
  if (dates.length === 0 && fresh.length === 0) return [];
  const clock = clockAt(call, at);
  const given = [...new Set(fresh.flatMap(({ result }) => result.match(ISO_DAY) ?? []))];
  return words.flatMap((word) => {
    const span = spanOf(word as RegExpExecArray);
    const date = dates.find(
      ({ start }) => start >= span.end && /^,? (?:is |which is |the )?$/.test(turn.reply.slice(span.end, start)),
    );
    const sentence = sentencesOf(turn.reply).findLast(({ start }) => start <= span.start)?.text ?? "";
    const isSettled =
      words.length === 1 &&
      dates.length === 0 &&
      given.length === 1 &&
      SETTLES.test(sentence) &&
      /\b(?:for|on|you) $/i.test(turn.reply.slice(0, span.start)) &&
      !/\bnot\b|n['’]t\b|\?$/.test(sentence) &&
      !/^today$/i.test(span.text);
    const days = date ? daysMeant(date, call, at, clock) : isSettled ? daysOf(given[0] ?? "", clock) : [];
    const [day] = days;
    if (!day?.isValid || days.some((each) => canMean(span.text, each, clock))) return [];
    const weekday = day.setLocale("en-US").toFormat("cccc");
    const isRelative = span.text.toLowerCase() in DAYS_AHEAD;
    const reasoning = `The reply says ${span.text}, but ${day.setLocale("en-US").toFormat("MMMM d, yyyy")} is ${isRelative ? "another day" : `a ${weekday}`}.`;
    return fault({ level: "serious", failureType: "ungrounded_fabrication", span, reasoning });
  });
}
