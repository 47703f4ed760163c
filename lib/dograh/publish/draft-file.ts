import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "@/lib/base/input-error";
import { parseJson } from "@/lib/base/parse-json";
import { versionSchema } from "@/lib/dograh/versions";
import type { DraftStore } from "./release";

/** One file for each agent of each server. Only its owner can read it, since a draft's headers are not masked. */
export function draftFile(folder: string, address: string, agent: number): DraftStore & { path: string } {
  const server = createHash("sha256").update(address).digest("hex").slice(0, 8);
  const path = join(folder, `dograh-draft-${agent}-${server}.json`);
  return {
    path,
    async load() {
      if (!existsSync(path)) return undefined;
      const { data } = versionSchema.safeParse(parseJson(await readFile(path, "utf8"), path));
      if (!data) throw new InputError(path, null, "it is not a draft that Regraft saved. Move it away.");
      return data;
    },
    async save(draft) {
      const partial = `${path}.${process.pid}.partial`;
      await writeFile(partial, `${JSON.stringify(draft, null, 2)}\n`, { mode: 0o600, flush: true });
      await rename(partial, path);
    },
    remove: () => rm(path, { force: true }),
  };
}
