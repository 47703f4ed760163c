import { createHash } from "node:crypto";
import MiniSearch from "minisearch";
import { InputError } from "@/lib/base/input-error";
import { LIMITS } from "@/lib/base/limits";
import type { SourceFile } from "@/lib/base/source-file";
import type { Choice } from "./choices";
import { eachFact, factsOf } from "./facts";
import { forCallers } from "./for-callers/for-callers";
import { isAbout } from "./for-callers/place-choices";
import { readBlocks } from "./formats/read-blocks";
import type { Fact, Knowledge, KnowledgeDocument, Passage } from "./knowledge";
import { passagesOf } from "./passages";
import { sectionsOf } from "./sections";
import type { Table } from "./table";
import { contentWords } from "./words";

type Read = { document: KnowledgeDocument; placed: Choice[] };

async function readDocument(file: SourceFile, choices: Choice[]): Promise<Read> {
  const { name, bytes } = file;
  if (bytes.length > LIMITS.documentBytes)
    throw new InputError(name, null, `A document may be at most ${LIMITS.documentBytes / 2 ** 20} MB. Split it up.`);
  const warnings: string[] = [];
  const all = sectionsOf(await readBlocks(file, (warning) => warnings.push(warning)));
  const hasText = all.some(({ blocks }) =>
    blocks.some((block) => (block.type === "table" ? block.rows.some(({ cells }) => cells.some(Boolean)) : block.text)),
  );
  if (!hasText) throw new InputError(name, null, "The document holds no text to check answers against.");
  const { sections, tables, lines, leftOut, placed } = forCallers(name, all, choices);
  const later: { lines?: Table; passages?: Passage[] } = {};
  const document = {
    name,
    version: createHash("sha256").update(bytes).digest("hex").slice(0, 12),
    warnings,
    tables,
    leftOut,
    hasChoices: placed.length > 0,
    factRows: sections.flatMap((section) => factsOf(name, section)),
    // Checking values needs none of these.
    get lines(): Table {
      later.lines ??= lines();
      return later.lines;
    },
    get passages(): Passage[] {
      later.passages ??= sections.flatMap((section) => passagesOf(name, section));
      return later.passages;
    },
    get asWritten(): Passage[] {
      return all.flatMap((section) => passagesOf(name, section));
    },
  };
  return { document, placed };
}

/** The index is built on the first search, since checking values needs none. */
function searchOver(documents: KnowledgeDocument[], kind: "passages" | "asWritten"): Knowledge["search"] {
  let [index, passages]: [MiniSearch | undefined, Passage[]] = [undefined, []];
  return (query, limit) => {
    if (!index) {
      passages = documents.flatMap((document) => document[kind]);
      index = new MiniSearch({ fields: ["text"], tokenize: contentWords, processTerm: (term) => term });
      index.addAll(passages.map(({ text }, id) => ({ id, text })));
    }
    return index
      .search(query)
      .slice(0, limit)
      .flatMap(({ id }) => passages[id] ?? []);
  };
}

export async function readKnowledge(files: SourceFile[], choices: Choice[] = []): Promise<Knowledge> {
  const names = files.map(({ name }) => name);
  const read: Read[] = [];
  for (const file of files)
    read.push(
      await readDocument(
        file,
        choices.filter((choice) => isAbout(choice, file.name, names)),
      ),
    );
  const documents = read.map(({ document }) => document);
  const placed = new Set(read.flatMap((each) => each.placed));
  let facts: Fact[] | undefined;
  return {
    documents,
    get facts(): Fact[] {
      facts ??= [...eachFact(documents.flatMap(({ factRows }) => factRows))].filter(({ unsettled }) => !unsettled);
      return facts;
    },
    lapsed: choices.filter((choice) => !placed.has(choice)),
    search: searchOver(documents, "passages"),
    searchAsWritten: searchOver(documents, "asWritten"),
  };
}
