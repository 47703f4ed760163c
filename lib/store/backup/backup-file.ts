import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { pipeline as chain } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { z } from "zod";
import { InputError } from "@/lib/base/input-error";

// A backup is JSON Lines in gzip, whose checksum shows damage: a header, then each table's heading and its rows.

export const headerSchema = z.object({
  format: z.literal("regraft backup"),
  at: z.string(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })).min(1),
});

export const headingSchema = z.object({
  table: z.string(),
  columns: z.array(z.string()),
  lastId: z.number().nullable(),
});

/** The file appears only once it is whole and on the disk. */
export async function writeBackupFile(file: string, text: AsyncIterable<string>): Promise<void> {
  if (existsSync(file)) throw new InputError(file, null, "already exists. Name a new file for each backup.");
  const draft = `${file}.${process.pid}.part`;
  try {
    await pipeline(text, createGzip(), createWriteStream(draft, { mode: 0o600 }));
    const written = await open(draft, "r+");
    await written.sync().finally(() => written.close());
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    const { syscall, message } = error as NodeJS.ErrnoException;
    throw syscall ? new InputError(file, null, `cannot be written (${message}).`) : error;
  }
}

export async function* linesOf(file: string): AsyncGenerator<string> {
  // An error in either stream comes out of the loop.
  const text = chain(createReadStream(file), createGunzip(), () => {}).setEncoding("utf8");
  let line = "";
  for await (const chunk of text as AsyncIterable<string>) {
    const [rest, ...later] = chunk.split("\n");
    line += rest;
    for (const start of later) {
      yield line;
      line = start;
    }
  }
}
