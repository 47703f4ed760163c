import type { spendOfEstimate } from "@/lib/engine/models/estimate";
import { priceOf } from "@/lib/engine/models/price-of";
import type { ModelSettings } from "@/lib/engine/models/settings";
import { usesEndpoint } from "@/lib/engine/models/settings";
import type { Keys } from "@/lib/store/database";
import { newestRealCall } from "@/lib/store/queries/calls";
import { modelSettings } from "@/lib/store/settings/job-settings";
import type { Limits } from "@/lib/store/settings/limits";

/** `prices.judge` is set where the judge is a chat model. */
export type Pricing = { settings: ModelSettings; limits: Limits; prices: Parameters<typeof spendOfEstimate>[1] };

/** What an estimate for this agent goes by. No model is opened. */
export async function pricingOf(keys: Keys, agentId: string): Promise<Pricing> {
  const { models, limits } = await modelSettings(keys);
  const settings = { ...models, recordedModel: (await newestRealCall(keys.db, agentId))?.model };
  const prices = {
    agent: priceOf(settings, "agent"),
    ...(usesEndpoint(models) && !models.builtInJudge && { judge: priceOf(settings, "judge") }),
  };
  return { settings, limits, prices };
}
