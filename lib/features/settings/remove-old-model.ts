import { deleteOldModel } from "@/lib/engine/models/built-in/old-model";
import { modelSettingsFromEnv } from "@/lib/engine/models/settings";

export async function removeOldModel(): Promise<void> {
  await deleteOldModel(modelSettingsFromEnv(process.env));
}
