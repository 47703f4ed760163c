import { createReadStream } from "node:fs";
import { linesIn, type SourceFile } from "@/lib/base/source-file";
import type { LineSource } from "@/lib/engine/calls/records";
import type { FileOnDisk } from "./uploads";

export type CallsFile = SourceFile | FileOnDisk;

/** A file on disk is never held whole. */
export function linesOf(file: CallsFile): LineSource {
  return { name: file.name, lines: () => linesIn("bytes" in file ? [file.bytes] : createReadStream(file.path)) };
}
