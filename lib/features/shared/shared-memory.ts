import type { RepairMemory } from "@/lib/engine/memory/open-memory";
import { type Memory, openMemory } from "@/lib/engine/memory/open-memory";
import type { RepairSource } from "@/lib/engine/memory/remember";
import { openEmbedder } from "@/lib/engine/models/embeddings/embedder";
import type { Database } from "@/lib/store/database";
import { sampleIds } from "@/lib/store/queries/examples";
import { fixStore } from "@/lib/store/queries/fix-store";
import type { JobSettings } from "@/lib/store/settings/job-settings";
import { unfenced } from "@/lib/store/sharing";

const opened = new WeakMap<Database, { key: string; memory: Memory }>();

/** One memory for as long as its settings stay the same, since it keeps the vectors that it has worked out. */
export function memoryOf(jobDb: Database, settings: JobSettings): Memory {
  const db = unfenced(jobDb);
  const index = settings.index?.();
  const key = JSON.stringify([index, settings.models.modelsDir, settings.models.hubUrl]);
  const known = opened.get(db);
  if (known?.key === key) return known.memory;
  const memory = openMemory(fixStore(db), openEmbedder(settings.models), index);
  opened.set(db, { key, memory });
  return memory;
}

/** The sample data's rejections and rollbacks are made up, so only sample agents learn from it. */
export async function memoryForRepair(
  db: Database,
  settings: JobSettings,
  source: RepairSource,
): Promise<RepairMemory> {
  const samples = await sampleIds(db);
  const heeds = samples.includes(source.agentId) ? {} : { agentId: { notIn: samples } };
  return memoryOf(db, settings).forRepair(source, heeds);
}
