import { isRecord } from "@/lib/base/parse-json";
import { type Call, type FunctionCall, functionCallsOf, type Turn, toolCallsOf } from "@/lib/engine/calls/call";
import { argumentsOf } from "@/lib/engine/calls/results";
import { hasFailed, isLookup, onlyReads } from "@/lib/engine/check/tool-results";
import { type Fault, fault } from "@/lib/engine/check/verdict";
import { findValues } from "@/lib/engine/values/find-values";
import { withDigits } from "@/lib/engine/values/spoken-numbers";
import { wrongDay } from "./days";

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

const IDENTIFIES =
  /(?:^|_)(?:name|id|number|code|phone|mobile|e?mail|date|dob|address|reference)$|[a-z](?:Name|Id|Number|Code|Phone|Email|Date)$/;
const PLACEHOLDER =
  /^(?:\?+|unknown|missing|pending|placeholder|tbd|todo|n\/a|not[ _](?:provided|given|available)|undefined|string|x{3,}|(?:john|jane) doe|(?:user|customer|caller|patient|your)(?:[ _]?(?:name|id|phone|email|number))?|\{\{.*\}\}|<.*>|\[.*\]|yyyy-mm-dd|(?:user|test|name|email|customer)@example\.com|\+?1?\W*(?:123\W*456\W*7890|555\W*555\W*5555|(?:0\W*){7,}))$/i;

function placeholder({ name, text, call, at, earlier }: Argument): Mismatch | null {
  if (!PLACEHOLDER.test(text.trim()) || !(IDENTIFIES.test(name) || text.startsWith("{{"))) return null;
  const known = [
    ...call.turns.slice(0, at + 1).map(({ caller }) => caller),
    JSON.stringify(call.context),
    ...earlier.filter((made) => !hasFailed(made)).map(({ result }) => result),
  ];
  const isKnown = /\w/.test(text) && known.some((source) => source?.toLowerCase().includes(text.toLowerCase()));
  return isKnown ? null : { reasoning: `was given a placeholder as ${name}`, said: null };
}

const digitsIn = (text: string): string => withDigits(text).digits.replace(/\D/g, "");
const CORRECTS = /\b(?:no|actually|sorry|I mean|instead|wrong|scratch that|make that)\b/i;
const LOCAL_DIGITS = 7;

function wrongPhone({ name, text, call, at, earlier }: Argument): Mismatch | null {
  const number = /phone|mobile|cell|callback|contact_?number/i.test(name)
    ? text.replace(/\D/g, "").slice(-LOCAL_DIGITS)
    : "";
  if (number.length < LOCAL_DIGITS) return null;
  const turns = call.turns.slice(0, at + 1);
  const said = turns.map(({ caller }) => caller ?? "").join(" \n ");
  const given = findValues(said).filter(({ kind }) => kind === "phone");
  const [last, previous] = [given.at(-1), given.at(-2)];
  if (!last || last.unit?.endsWith(number)) return null;
  const isTakenBack =
    previous?.unit?.endsWith(number) && CORRECTS.test(said.slice(previous.end, last.start).slice(-60));
  const others = [
    JSON.stringify(call.context),
    ...earlier.filter(onlyReads).map(({ result }) => result),
    ...turns.slice(0, -1).map(({ reply }) => reply),
  ];
  // A number may be dictated in pieces, or corrected by its last digits alone.
  const isAmended = digitsIn(said.slice(last.end)).includes(number.slice(-2));
  if (!isTakenBack && (isAmended || [said, ...others].some((source) => digitsIn(source).includes(number)))) return null;
  return { reasoning: `was given another ${name} than the caller's`, said: last.text };
}

function textsIn(value: unknown, name: string, depth = 0): [name: string, text: string][] {
  if (typeof value === "string" || typeof value === "number") return [[name, String(value)]];
  if (depth > 3) return [];
  if (Array.isArray(value)) return value.flatMap((item) => textsIn(item, name, depth + 1));
  return isRecord(value) ? Object.entries(value).flatMap(([key, child]) => textsIn(child, key, depth + 1)) : [];
}

/** Doing one of these twice does it twice. Saving or cancelling again does no harm. */
const ADDS_SOMETHING =
  /(?:^|_)(?:book|create|schedule|reserve|place|order|send|pay|charge|refund|issue|submit|transfer_(?:money|funds))(?:_|$)/;
const ASKS_AGAIN = /\b(?:again|another|resend|re-send|second|one more|two|both|didn['’]t (?:get|receive))\b/i;

function isRepeated(made: FunctionCall, earlier: FunctionCall[], { caller }: Turn): boolean {
  if (!ADDS_SOMETHING.test(made.name) || onlyReads(made) || hasFailed(made) || /cancel|update/.test(made.name))
    return false;
  const same = earlier.findLastIndex(
    (other) => other.name === made.name && other.arguments === made.arguments && !hasFailed(other),
  );
  return (
    same >= 0 &&
    !earlier.slice(same).some(({ name }) => /cancel|delete|remove/.test(name)) &&
    !ASKS_AGAIN.test(caller ?? "")
  );
}

/** Arguments that the caller never gave, and the same write made twice. */
export function toolCallFaults(call: Call, at: number, turn: Turn): Fault[] {
  if (toolCallsOf(turn).length === 0) return [];
  const before = call.turns.slice(0, at).flatMap(toolCallsOf);
  const own = functionCallsOf(turn);
  return own.flatMap((made, toolCall) => {
    if (made.transition || isLookup(made)) return [];
    const earlier = [...before, ...own.slice(0, toolCall)];
    const found = { level: "serious", toolCall, subject: made.name } as const;
    const mismatches = textsIn(argumentsOf(made), "").flatMap(([name, text]) => {
      const argument = { name, text, made, call, at, earlier };
      return placeholder(argument) ?? wrongPhone(argument) ?? wrongDay(argument) ?? [];
    });
    const faults = mismatches.slice(0, 1).map(({ reasoning, said }) => {
      const citation = said === null ? null : { source: "caller" as const, name: "caller", text: said, place: null };
      return fault({ ...found, failureType: "wrong_argument", citation, reasoning: `${made.name} ${reasoning}.` });
    });
    const reasoning = `${made.name} was called twice with the same details, and succeeded both times.`;
    return isRepeated(made, earlier, turn)
      ? [...faults, fault({ ...found, failureType: "repetition", reasoning })]
      : faults;
  });
}
