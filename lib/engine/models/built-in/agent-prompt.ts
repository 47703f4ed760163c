import { z } from "zod";
import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import type { ChatFunction, ChatMessage } from "@/lib/engine/models/chat-model";
import type { PromptTurn } from "./chat-ml";

export type Offered = ChatFunction["function"];

/** Given functions in its own format the model only ever speaks, so speaking is one of the actions that it names. */
export const SPEAK = "say";
export const ACTION = "Action: `";

export const actionLine = (name: string): string => `${ACTION}${name}\`\n`;

const transitionResult = z.strictObject({ status: z.literal("done") });
const lookupResult = z.object({ chunks: z.array(z.object({ text: z.string() })) });

/** Dograh's request as one conversation. All that a node's requests have in common comes first, and is read once. */
export function agentTurns(messages: ChatMessage[], offered: Offered[]): PromptTurn[] {
  const instructions = messages.flatMap((message) => (message.role === "system" ? message.content : [])).join("\n\n");
  const actions = [
    { name: SPEAK, description: "Talk to the caller, unless one of the actions below applies." },
    ...offered,
  ]
    .map(({ name, description }) => `- ${description} ${actionLine(name)}`)
    .join("");
  // The model heeds most what it read last, so speaking comes first and the instructions last.
  const system = `You are a phone agent. Begin each turn by naming one action:\n${actions}\nYour instructions:\n${instructions}`;
  const calls = messages.flatMap((message) => ("tool_calls" in message ? message.tool_calls : []));
  const history = messages.flatMap((message): PromptTurn[] => {
    if (message.role === "system" || "tool_calls" in message) return [];
    if (message.role === "user") return [{ role: "user", text: message.content }];
    if (message.role !== "tool") return [{ role: "assistant", text: actionLine(SPEAK) + message.content }];
    const called = calls.findLast(({ id }) => id === message.tool_call_id)?.function;
    const result = readable(message.content);
    if (!called || result === null) return [];
    return [
      { role: "assistant", text: actionLine(called.name) + called.arguments },
      { role: "user", text: `Result:\n${result}` },
    ];
  });
  const opening: PromptTurn[] = history.length === 0 ? [{ role: "user", text: "Hello?" }] : [];
  return [{ role: "system", text: system }, ...opening, ...history];
}

/** Null for an edge, whose result says nothing. A lookup's scores and ids would only take time to read. */
function readable(content: string): string | null {
  const result = jsonOrUndefined(content);
  if (transitionResult.safeParse(result).success) return null;
  const chunks = lookupResult.safeParse(result).data?.chunks;
  return chunks ? chunks.map(({ text }) => text).join("\n") || "Nothing was found." : content;
}
