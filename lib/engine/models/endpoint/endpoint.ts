import { PROVIDERS, type ProviderId, providerAt } from "@/lib/engine/models/providers";
import type { ModelSettings } from "@/lib/engine/models/settings";

/** `provider` is left out for an endpoint that Regraft does not know, which is sent only what Dograh sends. */
export type Endpoint = { baseUrl: string | null; provider?: ProviderId; apiKey?: string; timeoutSeconds: number };

export function endpointOf({ provider: named, baseUrl, apiKey, timeoutSeconds = 120 }: ModelSettings): Endpoint {
  if (!baseUrl) {
    const provider = named ?? "openai";
    return { baseUrl: PROVIDERS[provider].baseUrl, provider, apiKey, timeoutSeconds };
  }
  // The address outranks the name, so that a wrong name cannot make a paid model free or let Pioneer keep prompts.
  const provider = providerAt(baseUrl) ?? named;
  const url = new URL(baseUrl);
  if (provider && url.pathname === "/") {
    const usual = PROVIDERS[provider].baseUrl;
    url.pathname = usual ? new URL(usual).pathname : "/openai/v1";
  }
  return { baseUrl: url.href, provider, apiKey, timeoutSeconds };
}
