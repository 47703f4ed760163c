import { randomUUID } from "node:crypto";
import type { ToolCall } from "./chat-model";

export function newToolCall(name: string, args: string, id?: string | null): ToolCall {
  return { id: id || `call_${randomUUID().slice(-12)}`, type: "function", function: { name, arguments: args } };
}

/** Reasoning is never spoken or judged. Null when it was opened and never closed, so that no answer followed. */
export function withoutReasoning(content: string): string | null {
  const answer = content.split("</think>").at(-1) ?? "";
  if (answer.trimStart().startsWith("<think>")) return null;
  return answer === content ? content : answer.trimStart();
}
