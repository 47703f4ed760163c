import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@/lib/base/parse-json";
import { CARD_MASK } from "@/lib/base/privacy/cards";
import { type Call, type FunctionCall, functionCallsOf, type Turn, toolCallsOf } from "@/lib/engine/calls/call";
import { argumentsOf } from "@/lib/engine/calls/results";
import { hasFailed, isLookup, onlyReads, plainName } from "@/lib/engine/check/tool-results";
import { type Fault, fault } from "@/lib/engine/check/verdict";
import { type Argument, type Mismatch, wrongDetail } from "./wrong-details";

const IDENTIFIES =
  /(?:^|_)(?:name|id|number|code|phone|mobile|e?mail|date|dob|address|reference)$|[a-z](?:Name|Id|Number|Code|Phone|Email|Date)$/;
const PLACEHOLDER =
  /^(?:\?+|unknown|missing|pending|placeholder|tbd|todo|n\/a|not[ _](?:provided|given|available)|undefined|string|x{3,}|(?:john|jane) doe|(?:user|customer|caller|patient|your)(?:[ _]?(?:name|id|phone|email|number))?|\{\{.*\}\}|<.*>|\[.*\]|yyyy-mm-dd|(?:user|test|name|email|customer)@example\.com|\+?1?\W*(?:123\W*456\W*7890|555\W*555\W*5555|(?:0\W*){7,}))$/i;

function placeholder({ name, text, made, call, at, earlier }: Argument): Mismatch | null {
  if (!PLACEHOLDER.test(text.trim()) || !(IDENTIFIES.test(name) || text.startsWith("{{"))) return null;
  const known = [
    ...call.turns.slice(0, at + 1).map(({ caller }) => caller),
    JSON.stringify(call.context),
    ...earlier.filter((other) => !hasFailed(other)).map(({ result }) => result),
  ];
  const isKnown = /\w/.test(text) && known.some((source) => source?.toLowerCase().includes(text.toLowerCase()));
  // A caller who has no such thing leaves the agent to write something in its place.
  const hasNone = /\b(?:don['’]t|do not|haven['’]t) (?:have|got)\b|\bno e-?mail\b|\brather not\b/i.test(
    known.slice(0, at + 1).join(" "),
  );
  return isKnown || (hasNone && !onlyReads(made) && !text.startsWith("{{"))
    ? null
    : { reasoning: `was given a placeholder as ${name}`, said: null };
}

function textsIn(value: unknown, name: string, depth = 0): [name: string, text: string][] {
  if (typeof value === "string" || typeof value === "number") return [[name, String(value)]];
  if (depth > 3) return [];
  if (Array.isArray(value)) return value.flatMap((item) => textsIn(item, name, depth + 1));
  return isRecord(value) ? Object.entries(value).flatMap(([key, child]) => textsIn(child, key, depth + 1)) : [];
}

/** Doing one of these twice does it twice. Saving or cancelling again does no harm. */
const ADDS_SOMETHING =
  /^(?:make_|process_)?(?:book|create|schedule|reserv|place|submit|pay|charge|refund|issue|transfer_(?:money|funds))/;
/** A caller often asks for one of these again, in words of every kind. */
const MAY_BE_WANTED_AGAIN = /^(?:send|add|order)/;
const ASKS_AGAIN =
  /\b(?:again|another|resend|re-send|second|one (?:more|for)|two|both|same for|too|didn['’]t (?:get|receive))\b/i;

function isRepeated(made: FunctionCall, earlier: FunctionCall[], turn: Turn): boolean {
  const name = plainName(made);
  if (!(ADDS_SOMETHING.test(name) || MAY_BE_WANTED_AGAIN.test(name)) || onlyReads(made) || hasFailed(made))
    return false;
  const same = earlier.findLastIndex(
    (other) =>
      other.name === made.name && isDeepStrictEqual(argumentsOf(other), argumentsOf(made)) && !hasFailed(other),
  );
  const first = earlier[same];
  return (
    first !== undefined &&
    (ADDS_SOMETHING.test(name) || toolCallsOf(turn).includes(first)) &&
    !earlier.slice(same).some((other) => /cancel|delete|remove/.test(other.name)) &&
    !ASKS_AGAIN.test(turn.caller ?? "")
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
      if (text.includes(CARD_MASK)) return [];
      const argument = { name, text, made, call, at, earlier };
      return placeholder(argument) ?? wrongDetail(argument) ?? [];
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
