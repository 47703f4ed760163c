import { memoryOf } from "@/lib/jobs/shared-memory";
import { type ModelTest, testModels } from "@/lib/models/test-models";
import type { Keys } from "@/lib/server/keys";
import { newestCallModel } from "@/lib/store/calls";
import { modelSettings } from "./job-settings";

export async function testConnection(keys: Keys): Promise<ModelTest[]> {
  const { models } = await modelSettings(keys);
  return testModels({ ...models, recordedModel: await newestCallModel(keys.db) });
}

/** Brings the index up to date, which builds a new one. Answers with what stopped it. */
export async function rebuildIndex(keys: Keys): Promise<string | null> {
  return (await memoryOf(keys.db, await modelSettings(keys)).catchUp())?.message ?? null;
}
