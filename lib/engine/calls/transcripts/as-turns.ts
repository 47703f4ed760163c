import { z } from "zod";
import { isRecord } from "@/lib/base/parse-json";
import { CallError, parseOrRefuse } from "@/lib/engine/calls/call-error";
import { asMessage } from "./as-message";
import { isNameOf, partOf, roleOf } from "./names";
import { hasDate, startTime } from "./start-time";
import { textCalls } from "./text-calls";

type Row = Record<string, unknown>;
type Tool = { id?: string | null; name: string; arguments?: unknown; result?: unknown };
type Turn = { caller: string; agent: string; node?: unknown; tools: Tool[] };

const functionSchema = z.object({ name: z.string(), arguments: z.unknown().optional() });
const requestsSchema = z.object({
  tool_calls: z.array(z.object({ id: z.string().nullish(), function: functionSchema })).nullish(),
  function_call: functionSchema.nullish(),
});

const unknownSpeaker = (name: string): CallError =>
  new CallError(
    `it is not clear who "${name.slice(0, 40)}" is. Name the caller user, customer or caller, and the agent assistant, bot or agent`,
  );

/** OpenAI's content is a string, or a list of parts. */
function wordsIn(content: unknown): string {
  if (Array.isArray(content)) return content.map(wordsIn).filter(Boolean).join(" ");
  if (isRecord(content)) return wordsIn(content.text ?? content.transcript ?? content.refusal);
  return String(content ?? "").trim();
}

const joined = (before: string, words: string): string => [before, words].filter(Boolean).join(" ");

function toolsOf(message: Row): Tool[] {
  const { tool_calls, function_call } = parseOrRefuse(requestsSchema, message);
  return [
    ...(tool_calls ?? []).map(({ id, function: made }) => ({ id, ...made })),
    ...(function_call ? [function_call] : []),
  ];
}

function turnsOfMessages(messages: Row[]): Turn[] {
  const turns: Turn[] = [];
  for (const message of messages) {
    const [speaker, content] = [String(partOf(message, "speaker") ?? ""), partOf(message, "text")];
    const [role, words] = [roleOf(speaker), wordsIn(content ?? message.audio ?? message.refusal)];
    if (!role) throw unknownSpeaker(speaker);
    if (role === "system" || (role === "caller" && content !== undefined && words === "")) continue;
    if (role === "caller" && content === undefined)
      throw new CallError('a message of the caller has no "content" or "text"');
    let turn = turns.at(-1);
    if (!turn || (role === "caller" && (turn.agent !== "" || turn.tools.length > 0))) {
      turn = { caller: "", agent: "", tools: [] };
      turns.push(turn);
    }
    if (role === "caller") turn.caller = joined(turn.caller, words);
    else if (role === "agent") {
      Object.assign(turn, { agent: joined(turn.agent, words), node: message.node || turn.node });
      turn.tools.push(...toolsOf(message));
    } else {
      // A slow tool may answer after the caller has spoken again.
      const waiting = turns.slice(-5).flatMap(({ tools }) => tools.filter((tool) => !("result" in tool)));
      const tool = waiting.find(({ id }) => !id || !message.tool_call_id || id === message.tool_call_id);
      const result = isRecord(content) ? content : words || content;
      if (tool) tool.result = result;
      else turn.tools.push({ name: String(message.name || "tool"), result });
    }
  }
  return turns;
}

/** A side under a name that is not known would be dropped without a sign. */
function refuseUnknownSide(turns: Row[]): void {
  const lacks = (side: "caller" | "agent"): boolean => turns.every((turn) => partOf(turn, side) === undefined);
  const isKnown = (key: string): boolean =>
    key === "node" || key === "id" || (["caller", "agent", "time"] as const).some((part) => isNameOf(part, key));
  const fields = lacks("caller") || lacks("agent") ? turns.flatMap((turn) => Object.entries(turn)) : [];
  const [name] = fields.find(([key, value]) => typeof value === "string" && !isKnown(key)) ?? [];
  if (name) throw unknownSpeaker(name);
}

function namedTurns(turns: unknown[]): unknown[] {
  refuseUnknownSide(turns.filter(isRecord));
  return turns.map((turn, index) => {
    if (!isRecord(turn)) return turn;
    const agent = partOf(turn, "agent");
    // The caller may have the last word.
    return { ...turn, caller: partOf(turn, "caller"), agent: index === turns.length - 1 ? (agent ?? null) : agent };
  });
}

/** Exports often have the newest row first. */
function inOrder(lines: unknown[]): unknown[] {
  const times = [lines[0], lines.at(-1)].map((line) => isRecord(line) && partOf(line, "time"));
  const [first = 0, last = 0] = times.every(hasDate) ? times.map((time) => Date.parse(startTime(time))) : [];
  return first > last ? lines.toReversed() : lines;
}

/** A call in any of the forms that people export, as a plain call that has not been checked yet. */
export function asTurns(call: Row): Row {
  const given = partOf(call, "lines");
  const written = typeof given === "string" ? textCalls(given).flatMap(({ value }) => value.messages) : given;
  if (!Array.isArray(written)) return { ...call, turns: written };
  const lines = inOrder(written.map(asMessage));
  const areMessages = lines.some(
    (line) => isRecord(line) && partOf(line, "speaker") !== undefined && partOf(line, "text") !== undefined,
  );
  const times = [call, ...lines.slice(0, 3)].map((line) => isRecord(line) && partOf(line, "time"));
  const named = partOf(call, "call");
  return {
    ...call,
    id: call.id ?? (named === given ? null : named),
    startedAt: call.startedAt ?? times.find(hasDate),
    turns: areMessages ? turnsOfMessages(lines.filter(isRecord)) : namedTurns(lines),
  };
}
