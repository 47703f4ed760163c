import type { ChatMessage, ChatRequest } from "../chat-model";
import type { Problem } from "./problem";

export type Role = "agent" | "judge" | "proposer";

export type RequestBody = ChatRequest & {
  model: string;
  reasoning_effort?: string;
  verbosity?: string;
  store?: false;
};

/** A change to every later request, for a model that refused one. */
export type Cure = (body: RequestBody) => RequestBody;

/** Pioneer keeps prompts and trains on them unless told not to. Some other providers refuse the field. */
const KEEPS_PROMPTS = /(^|\.)(pioneer|fastino)\.ai\.?$/;

export function requestBody(baseUrl: string, model: string, role: Role, request: ChatRequest): RequestBody {
  const reasons = model.includes("gpt-5");
  return {
    model,
    messages: request.messages,
    ...(request.tools?.length ? { tools: request.tools } : {}),
    ...(reasons ? {} : { temperature: request.temperature }),
    // As Dograh runs these models. A judge or a proposer keeps its full reasoning.
    ...(reasons && role === "agent" ? { reasoning_effort: "minimal", verbosity: "low" } : {}),
    ...(KEEPS_PROMPTS.test(new URL(baseUrl).hostname) ? { store: false } : {}),
  };
}

/** In the order of application: dropping the effort overrides setting it. */
export const CURES = {
  temperature: (body) => ({ ...body, temperature: undefined }),
  verbosity: (body) => ({ ...body, verbosity: undefined }),
  noReasoning: (body) => (body.tools || body.reasoning_effort ? { ...body, reasoning_effort: "none" } : body),
  noEffort: (body) => ({ ...body, reasoning_effort: undefined }),
  thoughtSignature: (body) => ({ ...body, messages: body.messages.map(withThoughtSignature) }),
} satisfies Record<string, Cure>;

export type CureName = keyof typeof CURES;

export function cureFor(problem: Problem, sent: RequestBody): CureName | null {
  if (problem.kind !== "refused") return null;
  const names = (field: string): boolean => problem.body.includes(field);
  if (names("temperature") && sent.temperature !== undefined) return "temperature";
  if (names("verbosity") && sent.verbosity) return "verbosity";
  if (names("reasoning_effort")) return sent.reasoning_effort === "none" ? "noEffort" : "noReasoning";
  return names("thought_signature") ? "thoughtSignature" : null;
}

/** Gemini wants its own signature on each past call. Recorded history has none, and this value waives the check. */
function withThoughtSignature(message: ChatMessage): ChatMessage {
  if (!("tool_calls" in message)) return message;
  const waiver = { extra_content: { google: { thought_signature: "skip_thought_signature_validator" } } };
  return { ...message, tool_calls: message.tool_calls.map((call) => ({ ...call, ...waiver })) };
}
