import { type ModelTest, testModels } from "@/lib/engine/models/test-models";
import { memoryOf } from "@/lib/features/shared/shared-memory";
import type { Keys } from "@/lib/store/database";
import { newestCallModel } from "@/lib/store/queries/calls";
import { modelSettings } from "@/lib/store/settings/job-settings";

export async function testConnection(keys: Keys): Promise<ModelTest[]> {
  const { models } = await modelSettings(keys);
  return testModels({ ...models, recordedModel: await newestCallModel(keys.db) });
}

/** Brings the index up to date, which builds a new one. Answers with what stopped it. */
export async function rebuildIndex(keys: Keys): Promise<string | null> {
  return (await memoryOf(keys.db, await modelSettings(keys)).catchUp())?.message ?? null;
}
