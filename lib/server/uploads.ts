import { randomUUID } from "node:crypto";
import { mkdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { LIMITS } from "@/lib/input/limits";
import type { SourceFile } from "@/lib/input/source-file";
import { Refusal } from "./refusal";
import { uploadSizeProblem } from "./upload-size";

/** Files that were sent ahead, by field. An action would hold several copies of each in memory. */
export const sentSchema = z.record(z.string(), z.array(z.object({ id: z.uuid(), name: z.string().min(1) })));

export type Sent = z.infer<typeof sentSchema>;

export async function emptyUploads(dataFolder: string): Promise<string> {
  const folder = join(dataFolder, "uploads");
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { mode: 0o700 });
  return folder;
}

/** Streams a file to disk, and answers with its id. */
export async function receive(folder: string, body: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<string> {
  const id = randomUUID();
  async function* limited(): AsyncGenerator<Uint8Array> {
    let size = 0;
    for await (const piece of body) {
      size += piece.length;
      if (size > LIMITS.uploadBytes) throw new Refusal(`One upload takes ${LIMITS.uploadBytes / 2 ** 20} MB.`);
      yield piece;
    }
  }
  try {
    await writeFile(join(folder, id), limited());
    return id;
  } catch (error) {
    await rm(join(folder, id), { force: true });
    throw error;
  }
}

/** Reads the files that were sent, and deletes them. */
export async function takeFiles(folder: string, sent: Sent): Promise<Record<string, SourceFile[]>> {
  const paths = Object.values(sent).flatMap((files) => files.map(({ id }) => join(folder, id)));
  try {
    const problem = uploadSizeProblem(await Promise.all(paths.map((path) => stat(path))));
    if (problem) throw new Refusal(problem);
    const fields = Object.entries(sent).map(async ([field, files]) => [
      field,
      await Promise.all(files.map(async ({ id, name }) => ({ name, bytes: await readFile(join(folder, id)) }))),
    ]);
    return Object.fromEntries(await Promise.all(fields));
  } finally {
    await Promise.all(paths.map((path) => rm(path, { force: true })));
  }
}
