import { gigabytes } from "@/lib/base/wording";
import type { Call } from "@/lib/engine/calls/call";
import { recordedIn } from "@/lib/engine/calls/own-model";
import { Budget } from "@/lib/engine/models/budget";
import { findOldModel } from "@/lib/engine/models/built-in/old-model";
import { type Models, openModels } from "@/lib/engine/models/open-models";
import { knownName } from "@/lib/engine/models/providers";
import type { ModelSettings } from "@/lib/engine/models/settings";
import { modelSettingsFromEnv } from "@/lib/engine/models/settings";
import type { CallOptions, CapOptions } from "./options";
import { clearProgress, showModelProgress } from "./output/progress";
import { tell, warn } from "./output/terminal";

/** `ownModel` is the model that the calls ran on, named as `agent` would be. */
export type CappedModels = Models & { budget: Budget; ownModel: string | undefined };

/** `call` names the agent's own model, if its run does. */
export async function withModels<T>(
  { maxRequests, maxTokens, maxCost, judge }: CapOptions & Partial<Pick<CallOptions, "judge">>,
  call: Call | undefined,
  work: (models: CappedModels) => Promise<T>,
): Promise<T> {
  const settings = {
    ...modelSettingsFromEnv(process.env),
    ...recordedIn(call ?? null),
    builtInJudge: judge === "built-in",
  };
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
    const ownModel = settings.recordedModel && knownName(settings.recordedModel, settings.recordedProvider);
    return await work(Object.assign(models, { budget, ownModel }));
  } finally {
    clearProgress();
    await models.close();
    if (models.requests > 0) await offerToDeleteOldModel(settings);
  }
}

export async function offerToDeleteOldModel(settings: ModelSettings): Promise<void> {
  const old = await findOldModel(settings);
  if (old)
    tell(`An earlier built-in model takes ${gigabytes(old.bytes)}. To delete it, run: regraft models --delete-old`);
}
