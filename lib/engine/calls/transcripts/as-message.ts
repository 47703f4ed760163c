import { isRecord } from "@/lib/base/parse-json";

/** OpenAI's Responses API lists a tool call, its result and the model's reasoning as items with no role. */
export function asMessage(item: unknown): unknown {
  if (!isRecord(item)) return item;
  switch (item.type) {
    case "function_call":
      return { role: "assistant", content: null, tool_calls: [{ id: item.call_id, function: item }] };
    case "function_call_output":
      return { role: "tool", content: item.output, tool_call_id: item.call_id };
    case "reasoning":
      return { role: "system", content: null };
    default:
      return item;
  }
}
