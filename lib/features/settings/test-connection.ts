import { type Recorded, recordedIn } from "@/lib/engine/calls/own-model";
import { type ModelTest, testModels } from "@/lib/engine/models/test-models";
import { memoryOf } from "@/lib/features/shared/shared-memory";
import type { Keys } from "@/lib/store/database";
import { newestRealCall } from "@/lib/store/queries/calls";
import { modelSettings } from "@/lib/store/settings/job-settings";

/** `recorded` is for an agent whose calls are yet to come in. */
export async function testConnection(keys: Keys, recorded?: Recorded): Promise<ModelTest[]> {
  const { models } = await modelSettings(keys);
  return testModels({ ...models, ...(recorded ?? recordedIn(await newestRealCall(keys.db))) });
}

/** Brings the index up to date, which builds a new one. Answers with what stopped it. */
export async function rebuildIndex(keys: Keys): Promise<string | null> {
  return (await memoryOf(keys.db, await modelSettings(keys)).catchUp())?.message ?? null;
}
