import { existsSync } from "node:fs";
import { readdir, rm, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { ModelSettings } from "@/lib/engine/models/settings";
import { modelsFolder } from "./model-file";

const OLD_FILE = /^SmolLM2-1\.7B-Instruct-\w+\.Q8_0\.gguf$/;

export type OldModel = { path: string; bytes: number };

/** The file of the model that earlier releases had built in, unless it was chosen to run on. */
export async function findOldModel(settings: ModelSettings): Promise<OldModel | null> {
  const folder = modelsFolder(settings);
  const name = existsSync(folder) && (await readdir(folder)).find((each) => OLD_FILE.test(each));
  const path = name && resolve(join(folder, name));
  if (!path || path === resolve(settings.localModel ?? "")) return null;
  return { path, bytes: (await stat(path)).size };
}

export async function deleteOldModel(settings: ModelSettings): Promise<OldModel | null> {
  const old = await findOldModel(settings);
  if (old) await rm(old.path);
  return old;
}
