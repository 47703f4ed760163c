import { InputError } from "@/lib/base/input-error";
import { type SourceFile, textOf } from "@/lib/base/source-file";
import type { Block, Warn } from "@/lib/engine/knowledge/block";
import { KNOWLEDGE_EXTENSIONS, type KnowledgeExtension, knowledgeExtensionOf } from "./extensions";
import { readMarkdown } from "./markdown";
import { separateTables } from "./tables/side-by-side";
import { settleSpelling } from "./tables/spelling";

type Reader = (file: SourceFile, warn: Warn) => Promise<Block[]>;

/** Excel saves a sheet as ".txt" with as many tabs on every line, and its empty cells keep the columns apart. */
function isSavedSheet(text: string): boolean {
  if (!/\S\t+\S/.test(text)) return false;
  const lines = text.replace(/"[^"\t]*"/g, "").match(/.+/g) ?? [];
  return lines.length > 1 && new Set(lines.map((line) => line.split("\t").length)).size === 1;
}

const readText: Reader = async (file) => readMarkdown(textOf(file));
const readCsv: Reader = async (file) => (await import("./csv")).readCsv(file);
const readHtml: Reader = async (file) => (await import("./html/read-html")).readHtml(file);

const READERS: Record<KnowledgeExtension, Reader> = {
  ".md": readText,
  ".markdown": readText,
  ".txt": (file, warn) => (isSavedSheet(textOf(file)) ? readCsv : readText)(file, warn),
  ".csv": readCsv,
  ".tsv": readCsv,
  ".xlsx": async (file) => (await import("./office/excel")).readExcel(file),
  ".json": async (file) => (await import("./json/read-json")).readJson(file),
  ".html": readHtml,
  ".htm": readHtml,
  ".docx": async (file) => (await import("./office/word")).readWord(file),
  ".pdf": async (file, warn) => (await import("./pdf/read-pdf")).readPdf(file, warn),
};

function whyUnreadable(name: string): string {
  const old = /\.(xls|doc)$/i.exec(name)?.[1]?.toLowerCase();
  return old
    ? `the old .${old} format cannot be read. Open the file and save it as .${old}x.`
    : `this kind of file cannot be read. Use one of ${KNOWLEDGE_EXTENSIONS.join(", ")}.`;
}

export async function readBlocks(file: SourceFile, warn: Warn = () => {}): Promise<Block[]> {
  const extension = knowledgeExtensionOf(file.name);
  if (!extension) throw new InputError(file.name, null, whyUnreadable(file.name));
  if (file.bytes.length === 0) return [];
  const blocks = await READERS[extension](file, warn);
  return blocks.flatMap((block): Block[] =>
    block.type === "table" ? separateTables(block).map(settleSpelling) : [block],
  );
}
