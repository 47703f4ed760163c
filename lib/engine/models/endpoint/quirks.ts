import { createHash } from "node:crypto";
import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import type { ChatMessage, ChatRequest } from "@/lib/engine/models/chat-model";
import { guessTokens } from "@/lib/engine/models/cost";
import { PROVIDERS, type ProviderId } from "@/lib/engine/models/providers";

export type RequestBody = ChatRequest & {
  model: string;
  temperature?: number;
  reasoning_effort?: string;
  verbosity?: string;
  max_tokens?: number;
  store?: false;
  prompt_cache_key?: string;
  /** Goes on the system prompt when the request is sent. */
  cacheMark?: object;
};

/** No provider caches less than 1,024 tokens, and a count that is guessed may be low. */
const CACHEABLE_TOKENS = 800;
const MARKS_ITS_CACHE = /^gpt-(5\.([6-9]|\d\d)|[6-9])/;

export function requestBody(provider: ProviderId | undefined, model: string, request: ChatRequest): RequestBody {
  const messages = request.messages.map(withReadableArguments);
  return {
    model,
    messages: provider === "gemini" ? withToolNames(messages) : messages,
    ...(request.tools?.length ? { tools: request.tools } : {}),
    n: provider && PROVIDERS[provider].givesSeveral === false ? undefined : request.n,
    // Pioneer keeps prompts and trains on them unless told not to. Some other providers refuse the field.
    ...(provider === "pioneer" || provider === "openai" ? { store: false } : {}),
    ...cacheFields(provider, model, request),
  };
}

/** Replays of one node share its functions and its prompt, and differ in the history after them. */
function cacheFields(provider: ProviderId | undefined, model: string, request: ChatRequest): Partial<RequestBody> {
  const [first] = request.messages;
  if (!provider || first?.role !== "system") return {};
  if (guessTokens({ ...request, messages: [first] }).inputTokens < CACHEABLE_TOKENS) return {};
  if (provider === "openai" || provider === "azure") {
    // Only the start, so that prompts that differ further on, by a patch or a caller's name, meet in one cache.
    const start = JSON.stringify([request.tools, first.content.slice(0, 1_000)]);
    return {
      prompt_cache_key: createHash("sha256").update(start).digest("hex").slice(0, 32),
      ...(MARKS_ITS_CACHE.test(model) && { cacheMark: { prompt_cache_breakpoint: { mode: "explicit" } } }),
    };
  }
  const isClaude = (provider === "pioneer" || provider === "openrouter") && model.includes("claude");
  return isClaude ? { cacheMark: { cache_control: { type: "ephemeral" } } } : {};
}

export function wireBody({ cacheMark, ...body }: RequestBody): object {
  const [first, ...rest] = body.messages;
  if (!cacheMark || first?.role !== "system") return body;
  return { ...body, messages: [{ ...first, content: [{ type: "text", text: first.content, ...cacheMark }] }, ...rest] };
}

/** A request that any working model answers. */
export function shortest(body: RequestBody): RequestBody {
  return { ...body, n: undefined, tools: undefined, messages: [{ role: "user", content: "Say OK." }] };
}

/** Some servers refuse a whole history for one call whose arguments are not JSON. */
function withReadableArguments(message: ChatMessage): ChatMessage {
  if (!("tool_calls" in message)) return message;
  const tool_calls = message.tool_calls.map((call) =>
    jsonOrUndefined(call.function.arguments) === undefined
      ? { ...call, function: { ...call.function, arguments: "{}" } }
      : call,
  );
  return { ...message, tool_calls };
}

function withToolNames(messages: ChatMessage[]): ChatMessage[] {
  const names = new Map<string, string>();
  return messages.map((message) => {
    if ("tool_calls" in message) for (const call of message.tool_calls) names.set(call.id, call.function.name);
    return message.role === "tool" ? { ...message, name: names.get(message.tool_call_id) } : message;
  });
}
