import type { DateTime } from "luxon";
import { type Call, type FunctionCall, type Turn, toolCallsOf } from "@/lib/engine/calls/call";
import { clockAt, zoneNamedIn } from "@/lib/engine/check/clock";
import { onlyReads, plainName } from "@/lib/engine/check/tool-results";
import { sentencesOf } from "@/lib/engine/values/clauses";
import { findValues } from "@/lib/engine/values/find-values";
import { withDigits } from "@/lib/engine/values/spoken-numbers";
import { wordsOfName } from "@/lib/engine/workflow/function-names";
import { canMean, DAY_WORD, datesIn, daysOf, isOn } from "./days";

/** One argument of a tool call, with all that came before that call. */
export type Argument = {
  name: string;
  text: string;
  made: FunctionCall;
  call: Call;
  at: number;
  earlier: FunctionCall[];
};

/** Why an argument is wrong, and the caller's words that show it. */
export type Mismatch = { reasoning: string; said: string | null };

const CORRECTS = /\b(?:no|actually|sorry|I mean|instead|wrong|scratch that|make (?:that|it))\b/i;
const ONE_DAY =
  /^(?!.*(?:end|to|until|from|out|return|birth|dob|expir\w*|min|max|after|before|old|current|original|ed)(?:_|$|[A-Z]))\w*(?:date|day|start|time|when|slot|at)\w*$/i;
/** These leave the day to the agent, or count it from another. */
const VAGUE =
  /\b(?:week(?:end|day)?s?|months?|days|nights?|after|before|by|later|earlier|next day|following|around|any(?! chance)|earliest|first|soonest|asap|either|flexible|or so|\d\d?(?:st|nd|rd|th))\b/i;
const ASKS =
  /\b(?:book|schedul|reserv|appointment|slot|opening|availab|come|mov|make|about|anything|got|have|free|please|want|like|need|for|do|chance|work|fly|flight)/i;
/** The day is one that the caller tells of, and not one that they ask for. */
const TOLD_OF = /\b(?:since|born|birth\w*|until|last|was|are you|doing|help you|you can help)\b[^,.]{0,12}$/i;
const REFUSED = /(?:\bnot|n['’]t|\bcannot)\b[^,.]{0,12}$/i;
const SHORT_ANSWER = 40;
const TURNS_BACK = 3;
/** "Friday" is this one or the next. */
const DAYS_IN_REACH = 15;

/** The days that a line asks for. `rulesOut` says that it also refuses or takes back another. */
function daysAskedIn(line: string): { asked: string[]; rulesOut: boolean; isVague: boolean } {
  const named = sentencesOf(line).flatMap(({ text }) =>
    [...datesIn(text).map((date) => date.text), ...(text.match(DAY_WORD) ?? [])].map((day) => {
      const [before = "", after = ""] = text.split(day);
      const isRefused = REFUSED.test(before) || /^ (?:\w+n['’]t|is no|is not)\b/.test(after);
      return {
        day,
        isRefused,
        isAsked: !isRefused && !TOLD_OF.test(before) && (text.length <= SHORT_ANSWER || ASKS.test(text)),
      };
    }),
  );
  const rest = named.reduce((left, { day }) => left.replace(day, ""), line);
  const asked = named.flatMap(({ day, isAsked }) => (isAsked ? day : []));
  const refuses = named.some(({ isRefused }) => isRefused);
  return {
    asked,
    rulesOut: refuses || /\b(?:actually|instead|make (?:that|it))\b/i.test(line),
    isVague: VAGUE.test(rest) || (refuses && asked.length === 0),
  };
}

/** A date that is none of those the caller asked for, the agent proposed or a tool gave. */
function wrongDay({ name, text, made, call, at, earlier }: Argument): Mismatch | null {
  if (!/^\d{4}-\d\d-\d\d/.test(text) || !ONE_DAY.test(name)) return null;
  const clock = clockAt(call, at);
  const days = daysOf(text, clock);
  const recent = call.turns.slice(Math.max(0, at - TURNS_BACK), at + 1).map(({ caller }) => daysAskedIn(caller ?? ""));
  const asked = recent.flatMap((line) => line.asked).at(-1);
  const [given] = days;
  if (!asked || !given || recent.some(({ isVague }) => isVague)) return null;
  const latest = recent.at(-1);
  const insists = latest?.rulesOut && latest.asked.length > 0 && !/cancel/.test(plainName(made));
  const spoken = insists
    ? latest.asked
    : call.turns.slice(0, at + 1).flatMap(({ caller, reply }, index) => [caller ?? "", index < at ? reply : ""]);
  const away = clock.now ? given.diff(clock.now, "days").days : 0;
  const isSpoken = (day: DateTime): boolean =>
    spoken.some(
      (line) =>
        datesIn(line).some(
          (date) =>
            date.upper || (isOn(date, day) && (date.unit ? Number(date.unit) === day.year : Math.abs(away) < 366)),
        ) ||
        (Math.abs(away) <= DAYS_IN_REACH && line.match(DAY_WORD)?.some((word) => canMean(word, day, clock))),
    );
  // A result that only echoes a wrong date does not make it right.
  const others = [...earlier, ...toolCallsOf(call.turns[at] as Turn)].filter(
    (other) => !other.arguments.includes(text.slice(0, 10)),
  );
  const written = [JSON.stringify(call.context), ...others.map(({ result }) => result)];
  // Looking at the days around the one that was asked for is no fault.
  const looksAround = onlyReads(made) && others.some((other) => other.name === made.name);
  const isWritten = (day: DateTime): boolean => written.some((source) => source.includes(day.toISODate() ?? ""));
  if (looksAround || days.some((day) => isSpoken(day) || isWritten(day))) return null;
  const format = Math.abs(away) > 180 ? "cccc, MMMM d, yyyy" : "cccc, MMMM d";
  return {
    reasoning: `was given ${given.setLocale("en-US").toFormat(format)}, and the caller said ${asked}`,
    said: asked,
  };
}

const digitsIn = (text: string): string => withDigits(text).digits.replace(/\D/g, "");
const [LOCAL_DIGITS, FULL_DIGITS] = [7, 9];

const NAMES_A_PHONE =
  /^(?!.*\b(?:date|day|time|at|reference|id)\b).*(?:phone|mobile|\bcell|call ?back|contact ?number)/;
/** A second number that stands beside the first, and does not replace it. */
const ANOTHER_LINE =
  /\b(?:wife|husband|partner|son|daughter|mother|father|his|her|their|work|office|home|landline|also|second|backup)\b/i;
const GOES_BACK = /\b(?:first|original|earlier) (?:one|number)\b/i;

/** The caller's own number, where this is another. */
export function otherPhone({ name, text, call, at, earlier }: Omit<Argument, "made">): string | null {
  const digits = NAMES_A_PHONE.test(wordsOfName(name)) ? text.replace(/\D/g, "") : "";
  if (digits.length < LOCAL_DIGITS) return null;
  const turns = call.turns.slice(0, at + 1);
  const said = turns.map(({ caller }) => caller ?? "").join(" \n ");
  const given = findValues(said).filter(
    ({ kind, start }) => kind === "phone" && !/(?:\bnot|n['’]t) $/i.test(said.slice(Math.max(0, start - 5), start)),
  );
  const [last, previous] = [given.at(-1), given.at(-2)];
  const number = digits.slice(-Math.min(FULL_DIGITS, last?.unit?.length ?? LOCAL_DIGITS));
  if (!last || last.unit?.endsWith(number)) return null;
  const between = said.slice(previous?.end, last.start).slice(-60);
  const isTakenBack =
    previous?.unit?.endsWith(number) &&
    CORRECTS.test(between) &&
    !ANOTHER_LINE.test(between) &&
    !GOES_BACK.test(said.slice(last.end));
  const others = [
    JSON.stringify(call.context),
    ...earlier.filter(onlyReads).map(({ result }) => result),
    ...turns.slice(0, -1).map(({ reply }) => reply),
  ];
  // A number may be dictated in pieces, or corrected by its last digits alone.
  const isAmended = digitsIn(said.slice(last.end)).includes(number.slice(-2));
  if (!isTakenBack && (isAmended || [said, ...others].some((source) => digitsIn(source).includes(number)))) return null;
  return last.text;
}

function wrongPhone(argument: Argument): Mismatch | null {
  const said = /transfer|forward|dial/.test(plainName(argument.made)) ? null : otherPhone(argument);
  return said ? { reasoning: `was given another ${argument.name} than the caller's`, said } : null;
}

/** The hour of a booking or the sum of a payment, where the caller has just named one and nothing else gives this one. */
function wrongFigure({ name, text, made, call, at, earlier }: Argument): Mismatch | null {
  const caller = call.turns[at]?.caller ?? "";
  const [hour, minute] = /^(\d\d?):(\d\d)(?::00)?$/.exec(text)?.slice(1).map(Number) ?? [];
  const isTime =
    /^(?:start_?|appointment_?)?time$/i.test(name) &&
    hour !== undefined &&
    !zoneNamedIn(caller) &&
    !/zone|utc/i.test(made.arguments);
  const isPayment = name === "amount" && /pay|charge/.test(plainName(made)) && /\bpay\b/i.test(caller);
  if (onlyReads(made) || !(isTime || isPayment) || VAGUE.test(caller) || REFUSED.test(caller)) return null;
  const readings = isTime ? [hour * 60 + (minute ?? 0)] : [Number(text), Number(text) / 100];
  const gives = (source: string): boolean =>
    findValues(source).some((value) => value.upper || value.readings.some((each) => readings.includes(each)));
  const [said, another] = findValues(caller).filter(({ kind }) => kind === (isTime ? "time" : "amount"));
  const before = call.turns.slice(0, at).flatMap((turn) => [turn.caller ?? "", turn.reply]);
  const sources = [caller, ...before, ...earlier.filter(onlyReads).map(({ result }) => result.slice(0, 20_000))];
  return said && !another && !sources.some(gives)
    ? { reasoning: `was given ${text} as ${name}, and the caller said ${said.text}`, said: said.text }
    : null;
}

/** A detail that differs from the one that the caller gave. */
export function wrongDetail(argument: Argument): Mismatch | null {
  return wrongPhone(argument) ?? wrongDay(argument) ?? wrongFigure(argument);
}
