import type { ChatMessage } from "@/lib/engine/models/chat-model";
import { knownName, type ProviderId } from "@/lib/engine/models/providers";
import type { ModelSettings } from "@/lib/engine/models/settings";
import type { RequestBody } from "./quirks";

const USUAL_TEMPERATURE = 0.1;

/** By Dograh's names for its providers. Those that get none run at their server's default. */
const OTHER_TEMPERATURES = new Map([
  ["minimax", 1],
  ["sarvam", 0.5],
  ["dograh", undefined],
  ["aws_bedrock", undefined],
  ["speaches", undefined],
]);

/** Dograh reaches every other endpoint as `openai`, with an address. */
const NAMES_IN_DOGRAH: Partial<Record<ProviderId, string>> = {
  dograh: "dograh",
  azure: "azure",
  openrouter: "openrouter",
  groq: "groq",
  gemini: "google",
};

/** The agent's own model is asked as its runs' provider is. A stand-in is asked as Dograh would ask it where it is. */
export function dograhProviderOf(settings: ModelSettings, model: string, at: ProviderId | undefined): string {
  const { recordedModel = "", recordedProvider } = settings;
  const isOwn = knownName(recordedModel, recordedProvider) === knownName(model, at);
  return (isOwn && recordedProvider) || (at && NAMES_IN_DOGRAH[at]) || "openai";
}

/** Adds what Dograh 1.45 sends to this provider beside the prompt, the history and the functions. */
export function asInDograh(provider: string, body: RequestBody): RequestBody {
  const { model, messages } = body;
  if (["openai", "atlascloud"].includes(provider) && model.includes("gpt-5")) {
    return { ...body, reasoning_effort: "minimal", verbosity: "low" };
  }
  const temperature = OTHER_TEMPERATURES.has(provider) ? OTHER_TEMPERATURES.get(provider) : USUAL_TEMPERATURE;
  if (!["google", "google_vertex"].includes(provider)) return { ...body, temperature };
  return { ...body, temperature, reasoning_effort: leastThinkingOf(model), messages: withSomethingSaid(messages) };
}

function leastThinkingOf(model: string): string | undefined {
  if (model.includes("gemini-2.5-flash")) return "none";
  return /gemini-3.*flash/.test(model) ? "minimal" : undefined;
}

/** Gemini cannot begin a conversation, so until somebody has spoken the prompt is sent again as the caller's. */
function withSomethingSaid(messages: ChatMessage[]): ChatMessage[] {
  const [first, ...history] = messages;
  const hasSpeech = history.some((message) => message.role !== "tool" && "content" in message);
  return first?.role !== "system" || hasSpeech ? messages : [...messages, { role: "user", content: first.content }];
}
