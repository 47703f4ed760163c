import { type Models, openModels } from "@/lib/models/open-models";
import { modelSettingsFromEnv } from "@/lib/models/settings";
import { clearProgress, showModelProgress } from "./output/progress";

/** `recordedModel` is the model that the calls' runs name, if they name one. */
export async function withModels<T>(
  maxRequests: number,
  recordedModel: string | undefined,
  work: (models: Models) => Promise<T>,
): Promise<T> {
  const settings = { ...modelSettingsFromEnv(process.env), recordedModel };
  const models = openModels(settings, { maxRequests, onProgress: showModelProgress });
  try {
    return await work(models);
  } finally {
    clearProgress();
    await models.close();
  }
}
