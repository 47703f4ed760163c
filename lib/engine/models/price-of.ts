import { calcPrice, type ModelPrice, type PriceOptions } from "@pydantic/genai-prices";
import { endpointOf } from "./endpoint/endpoint";
import { FREE, type Price } from "./prices";
import { PROVIDERS } from "./providers";
import { type ModelSettings, modelNameOf, type Role, usesEndpoint } from "./settings";

/** Null when it is not known. */
export function priceOf(settings: ModelSettings, role: Role): Price | null {
  if (!usesEndpoint(settings)) return FREE;
  const model = modelNameOf(settings, role) ?? "";
  const own = Object.entries(settings.prices ?? {}).find(([name]) => name.toLowerCase() === model.toLowerCase());
  if (own) return own[1];
  const { provider, baseUrl } = endpointOf(settings);
  // Ollama passes its "cloud" models on to a paid service.
  if (provider && !PROVIDERS[provider].needsKey && !/[:-]cloud$/.test(model)) return FREE;
  const seller = { providerId: provider, providerApiUrl: baseUrl ?? undefined };
  return listPriceOf(model, seller) ?? listPriceOf(model.replace(/^(openai|anthropic|google|models)\//i, ""));
}

/** At a seller, or else at the model's maker. The package reads only its own copy unless `updatePrices` is called. */
export function listPriceOf(model: string, seller?: PriceOptions): Price | null {
  const listed: ModelPrice = calcPrice({}, model, seller)?.model_price ?? {};
  // Higher tiers begin at prompts far longer than a call's.
  const [input, output, cachedInput, cacheWrite] = ["input", "output", "cache_read", "cache_write"]
    .map((unit) => listed[`${unit}_mtok`])
    .map((rate) => (typeof rate === "object" ? rate.base : rate));
  return input === undefined || output === undefined ? null : { input, output, cachedInput, cacheWrite };
}
