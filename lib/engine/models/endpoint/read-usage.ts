import { z } from "zod";
import type { Tokens } from "@/lib/engine/models/cost";
import type { ProviderId } from "@/lib/engine/models/providers";

/** `cost` is what the provider says that it charged, in US dollars. */
export type Usage = Tokens & { cost?: number };

const optional = z.number().nonnegative().optional().catch(undefined);

const reported = z.object({
  usage: z.object({
    // Some servers fill in zeros where they did not count.
    prompt_tokens: z.number().positive(),
    completion_tokens: z.number().nonnegative(),
    total_tokens: optional,
    prompt_tokens_details: z.object({ cached_tokens: optional, cache_write_tokens: optional }).nullish(),
    cost: optional,
    is_byok: z.boolean().nullish(),
    cost_details: z.object({ upstream_inference_cost: optional }).nullish(),
  }),
});

export function readUsage(body: unknown, provider: ProviderId | undefined): Usage | undefined {
  const usage = reported.safeParse(body).data?.usage;
  if (!usage) return undefined;
  const { prompt_tokens: inputTokens, prompt_tokens_details: details, cost } = usage;
  // With the user's own key, OpenRouter's cost is only its fee.
  const upstream = usage.is_byok ? (usage.cost_details?.upstream_inference_cost ?? 0) : 0;
  return {
    inputTokens,
    // Reasoning is paid for as output, and some providers count it only in the total.
    outputTokens: Math.max(usage.completion_tokens, (usage.total_tokens ?? 0) - inputTokens),
    cachedTokens: Math.min(details?.cached_tokens ?? 0, inputTokens),
    writtenTokens: details?.cache_write_tokens,
    cost: provider === "openrouter" && cost !== undefined ? cost + upstream : undefined,
  };
}
