import { Budget } from "@/lib/engine/models/budget";
import { type Models, openModels } from "@/lib/engine/models/open-models";
import { modelSettingsFromEnv } from "@/lib/engine/models/settings";
import type { CapOptions } from "./options";
import { clearProgress, showModelProgress } from "./output/progress";
import { warn } from "./output/terminal";

export type CappedModels = Models & { budget: Budget };

/** `recordedModel` is the model that the calls' runs name, if they name one. */
export async function withModels<T>(
  { maxRequests, maxTokens, maxCost }: CapOptions,
  recordedModel: string | undefined,
  work: (models: CappedModels) => Promise<T>,
): Promise<T> {
  const settings = { ...modelSettingsFromEnv(process.env), recordedModel };
  const budget: Budget = new Budget({
    caps: { requests: maxRequests, tokens: maxTokens, cost: maxCost },
    onSpend({ unpricedRequests }) {
      const isFirstUnpriced = unpricedRequests > 0 && budget.spent.unpricedRequests === 1;
      if (maxCost === undefined || !isFirstUnpriced) return;
      warn("A model's price is not known, so --max-cost cannot cap it. Give it in REGRAFT_MODEL_PRICES.");
    },
  });
  const models = openModels(settings, { budget, onProgress: showModelProgress });
  try {
    return await work(Object.assign(models, { budget }));
  } finally {
    clearProgress();
    await models.close();
  }
}
