import { createHash } from "node:crypto";
import MiniSearch from "minisearch";
import { InputError } from "@/lib/base/input-error";
import { LIMITS } from "@/lib/base/limits";
import type { SourceFile } from "@/lib/base/source-file";
import { factsOf } from "./facts";
import { readBlocks } from "./formats/read-blocks";
import type { Fact, Knowledge, KnowledgeDocument, Passage } from "./knowledge";
import { passagesOf } from "./passages";
import { sectionsOf } from "./sections";
import { contentWords } from "./words";

async function readDocument(file: SourceFile): Promise<{ document: KnowledgeDocument; facts: Fact[] }> {
  if (file.bytes.length > LIMITS.documentBytes) {
    throw new InputError(
      file.name,
      null,
      `A document may be at most ${LIMITS.documentBytes / 2 ** 20} MB. Split it up.`,
    );
  }
  const warnings: string[] = [];
  const sections = sectionsOf(await readBlocks(file, (warning) => warnings.push(warning)));
  const passages = sections.flatMap((section) => passagesOf(file.name, section));
  if (passages.length === 0)
    throw new InputError(file.name, null, "The document holds no text to check answers against.");
  const version = createHash("sha256").update(file.bytes).digest("hex").slice(0, 12);
  return {
    document: { name: file.name, version, warnings, passages },
    facts: sections.flatMap((section) => factsOf(file.name, section)),
  };
}

/** The index is built on the first search, since checking values needs none. */
function searchOver(passages: Passage[]): Knowledge["search"] {
  let index: MiniSearch | undefined;
  return (query, limit) => {
    if (!index) {
      index = new MiniSearch({ fields: ["text"], tokenize: contentWords, processTerm: (term) => term });
      index.addAll(passages.map(({ text }, id) => ({ id, text })));
    }
    return index
      .search(query)
      .slice(0, limit)
      .flatMap(({ id }) => passages[id] ?? []);
  };
}

export async function readKnowledge(files: SourceFile[]): Promise<Knowledge> {
  const read = [];
  for (const file of files) read.push(await readDocument(file));
  const documents = read.map(({ document }) => document);
  return {
    documents,
    facts: read.flatMap(({ facts }) => facts),
    search: searchOver(documents.flatMap(({ passages }) => passages)),
  };
}
