import { extname } from "node:path";
import { InputError } from "@/lib/input/input-error";
import { type SourceFile, textOf } from "@/lib/input/source-file";
import type { Block } from "../block";
import { readMarkdown } from "./markdown";

type Reader = (file: SourceFile) => Block[] | Promise<Block[]>;

const readText: Reader = (file) => readMarkdown(textOf(file));

const READERS = new Map<string, Reader>([
  [".md", readText],
  [".markdown", readText],
  [".txt", readText],
]);

export async function readBlocks(file: SourceFile): Promise<Block[]> {
  const reader = READERS.get(extname(file.name).toLowerCase());
  if (!reader) {
    throw new InputError(
      file.name,
      null,
      `This kind of file cannot be read. Use one of ${[...READERS.keys()].join(", ")}.`,
    );
  }
  return reader(file);
}
