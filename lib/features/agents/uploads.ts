import { randomUUID } from "node:crypto";
import { mkdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { LIMITS, uploadSizeProblem } from "@/lib/base/limits";
import { explain, Refusal } from "@/lib/base/refusal";
import type { SourceFile } from "@/lib/base/source-file";

/** Files that were sent ahead, by field. An action would hold several copies of each in memory. */
export const sentSchema = z.record(z.string(), z.array(z.object({ id: z.uuid(), name: z.string().min(1) })));

export type Sent = z.infer<typeof sentSchema>;

export type FileOnDisk = { name: string; path: string };

/** A file that no action took, as when its tab was closed, may hold card numbers. */
const UNCLAIMED_MS = 60 * 60_000;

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
    setTimeout(() => rm(join(folder, id), { force: true }).catch(explain), UNCLAIMED_MS).unref();
    return id;
  } catch (error) {
    await rm(join(folder, id), { force: true });
    throw error;
  }
}

/** Hands over the files that were sent, by field, and deletes them afterwards. */
export async function withFiles<T>(
  folder: string,
  sent: Sent,
  work: (fields: Record<string, FileOnDisk[]>) => Promise<T>,
): Promise<T> {
  const fields = Object.entries(sent).map(
    ([field, files]) => [field, files.map(({ id, name }) => ({ name, path: join(folder, id) }))] as const,
  );
  const paths = fields.flatMap(([, files]) => files.map(({ path }) => path));
  try {
    const problem = uploadSizeProblem(await Promise.all(paths.map((path) => stat(path))));
    if (problem) throw new Refusal(problem);
    return await work(Object.fromEntries(fields));
  } finally {
    await Promise.all(paths.map((path) => rm(path, { force: true })));
  }
}

export function readAll(files: FileOnDisk[] = []): Promise<SourceFile[]> {
  return Promise.all(files.map(async ({ name, path }) => ({ name, bytes: await readFile(path) })));
}
