import type { Keys } from "@/lib/auth/sessions";
import { type ModelTest, testModels } from "@/lib/models/test-models";
import { newestCallModel } from "@/lib/store/calls";
import { modelSettings } from "./settings";

export async function testConnection(keys: Keys): Promise<ModelTest[]> {
  const { models } = await modelSettings(keys);
  return testModels({ ...models, recordedModel: await newestCallModel(keys.db) });
}
