import type { ChatMessage } from "@/lib/engine/models/chat-model";
import type { Problem } from "./problem";
import type { RequestBody } from "./quirks";

/** A change to every later request, for a model that refused one. */
type Cure = (body: RequestBody) => RequestBody;

/** In the order of application: dropping the effort overrides setting it. `store` is never dropped. */
export const CURES = {
  temperature: (body) => ({ ...body, temperature: undefined }),
  verbosity: (body) => ({ ...body, verbosity: undefined }),
  lowEffort: (body) => (body.reasoning_effort ? { ...body, reasoning_effort: "low" } : body),
  noReasoning: (body) => (body.tools || body.reasoning_effort ? { ...body, reasoning_effort: "none" } : body),
  noEffort: (body) => ({ ...body, reasoning_effort: undefined }),
  noCacheKey: (body) => ({ ...body, prompt_cache_key: undefined }),
  noCacheMark: (body) => ({ ...body, cacheMark: undefined }),
  thoughtSignature: (body) => ({ ...body, messages: body.messages.map(withThoughtSignature) }),
} satisfies Record<string, Cure>;

export type CureName = keyof typeof CURES;

export function cureFor(problem: Problem, sent: RequestBody): CureName | null {
  if (problem.kind !== "refused") return null;
  const names = (field: string): boolean => problem.body.includes(field);
  if (names("temperature") && sent.temperature !== undefined) return "temperature";
  if (names("verbosity") && sent.verbosity) return "verbosity";
  if (names("prompt_cache_key") && sent.prompt_cache_key) return "noCacheKey";
  if (Object.keys(sent.cacheMark ?? {}).some(names)) return "noCacheMark";
  // Some Gemini models have no "minimal".
  if (/thinking.level/i.test(problem.body) && sent.reasoning_effort === "minimal") return "lowEffort";
  if (names("reasoning_effort")) return sent.reasoning_effort === "none" ? "noEffort" : "noReasoning";
  return names("thought_signature") ? "thoughtSignature" : null;
}

/** Gemini wants its own signature on each past call. Recorded history has none, and this value waives the check. */
function withThoughtSignature(message: ChatMessage): ChatMessage {
  if (!("tool_calls" in message)) return message;
  const waiver = { extra_content: { google: { thought_signature: "skip_thought_signature_validator" } } };
  return { ...message, tool_calls: message.tool_calls.map((call) => ({ ...call, ...waiver })) };
}
