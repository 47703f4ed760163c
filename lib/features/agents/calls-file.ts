import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { InputError } from "@/lib/base/input-error";
import { type SourceFile, textOf } from "@/lib/base/source-file";
import type { LineSource } from "@/lib/engine/calls/records";
import type { FileOnDisk } from "./uploads";

export type CallsFile = SourceFile | FileOnDisk;

async function requireUtf8({ name, path }: FileOnDisk): Promise<void> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  try {
    for await (const piece of createReadStream(path)) decoder.decode(piece, { stream: true });
    decoder.decode();
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new InputError(name, null, "it is not UTF-8 text. Save it again with the UTF-8 encoding.");
  }
}

/** A file on disk is never held whole. Its encoding is checked first, so that no call of a bad one is saved. */
export async function linesOf(file: CallsFile): Promise<LineSource> {
  const { name } = file;
  if ("bytes" in file) return { name, lines: () => textOf(file).split(/\r\n?|\n/) };
  await requireUtf8(file);
  return { name, lines: () => createInterface({ input: createReadStream(file.path), crlfDelay: Infinity }) };
}
