import { z } from "zod";
import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import type { ChatMessage } from "@/lib/engine/models/chat-model";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import type { PromptTurn } from "./chat-ml";

/** A request's messages, sorted into the parts that a small model can follow. */
export type Situation = {
  instructions: string;
  /** Only what was said aloud. */
  dialogue: PromptTurn[];
  /** The caller's last words. Null in the opening. */
  caller: string | null;
  /** The functions called since then, in order. */
  called: string[];
  /** What tools have returned in the call, and what the lookup found in this turn. */
  results: string[];
  /** Whether a tool or the lookup has just returned, so that the caller is owed its answer. */
  hasAnswer: boolean;
};

const transitionResult = z.strictObject({ status: z.literal("done") });
const lookupResult = z.object({ chunks: z.array(z.object({ text: z.string() })) });

export function situationOf(messages: ChatMessage[]): Situation {
  const turnStart = messages.findLastIndex((message) => message.role === "user");
  const situation: Situation = {
    instructions: "",
    dialogue: [],
    caller: null,
    called: [],
    results: [],
    hasAnswer: false,
  };
  const names = new Map<string, string>();

  for (const [index, message] of messages.entries()) {
    const thisTurn = index > turnStart;
    if ("tool_calls" in message) {
      for (const call of message.tool_calls) names.set(call.id, call.function.name);
    } else if (message.role === "tool") {
      const name = names.get(message.tool_call_id) ?? "";
      const result = readableResult(name, message.content);
      if (thisTurn) situation.called.push(name);
      if (result !== null && (thisTurn || name !== LOOKUP_FUNCTION)) situation.results.push(result);
      situation.hasAnswer ||= thisTurn && result !== null;
    } else if (message.role === "system") {
      situation.instructions = [situation.instructions, message.content].filter(Boolean).join("\n\n");
    } else {
      situation.dialogue.push({ role: message.role, text: message.content });
      if (message.role === "user") situation.caller = message.content;
    }
  }
  return situation;
}

/** Null for an edge, whose result says nothing. */
function readableResult(name: string, content: string): string | null {
  const result = jsonOrUndefined(content);
  if (transitionResult.safeParse(result).success) return null;
  const chunks = lookupResult.safeParse(result).data?.chunks;
  if (!chunks) return `${name} returned ${content}`;
  return chunks.map((chunk) => chunk.text).join("\n") || "The documents say nothing about this.";
}
