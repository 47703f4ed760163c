import type { ChatReply, ChatRequest } from "./chat-model";
import type { Price } from "./prices";
import { NO_SPEND, type Spend } from "./spend";

const CHARACTERS_PER_TOKEN = 4;

/** Cached and written tokens are among the input tokens. */
export type Tokens = { inputTokens: number; outputTokens: number; cachedTokens?: number; writtenTokens?: number };

export function spendOn(tokens: Tokens, price: Price | null, requests = 1): Spend {
  const { inputTokens, outputTokens, cachedTokens = 0, writtenTokens = 0 } = tokens;
  const counts = { ...NO_SPEND, requests, inputTokens, cachedTokens, outputTokens };
  if (!price) return { ...counts, unpricedRequests: requests };
  const { input, output, cachedInput = input, cacheWrite = input } = price;
  const fresh = Math.max(inputTokens - cachedTokens - writtenTokens, 0);
  const cost = fresh * input + cachedTokens * cachedInput + writtenTokens * cacheWrite + outputTokens * output;
  return { ...counts, cost: cost / 1e6 };
}

/** What an estimate comes to if no prompt is cached. */
export function costOfEstimate(estimate: Tokens & { requests: number }, price: Price | null): Spend {
  return { ...spendOn(estimate, price, estimate.requests), estimatedRequests: estimate.requests };
}

/** By bytes, since a letter outside ASCII takes more of a token. */
export function guessTokens({ messages, tools }: ChatRequest, reply?: ChatReply): Tokens {
  const count = (value: unknown): number => Math.ceil(Buffer.byteLength(JSON.stringify(value)) / CHARACTERS_PER_TOKEN);
  const replies = [reply, ...(reply?.others ?? [])].flatMap((each) => (each ? [[each.text, each.calls]] : []));
  return { inputTokens: count([messages, tools]), outputTokens: replies.reduce((sum, each) => sum + count(each), 0) };
}
