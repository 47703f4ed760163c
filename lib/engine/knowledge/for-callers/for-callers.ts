import type { Choice } from "@/lib/engine/knowledge/choices";
import type { LeftOut } from "@/lib/engine/knowledge/knowledge";
import type { Section } from "@/lib/engine/knowledge/sections";
import { LINES, type Table } from "@/lib/engine/knowledge/table";
import { type Chosen, placeChoices } from "./place-choices";
import { privateSections } from "./price-labels";
import { type ReadLine, readLines } from "./read-lines";
import { readTable } from "./read-table";
import { sheetsOf } from "./sheet";

type ForCallers = { sections: Section[]; tables: Table[]; lines(): Table; leftOut: LeftOut[]; placed: Choice[] };

/** Takes out of a document what callers are not to be told. Facts and passages are made from what is left. */
export function forCallers(document: string, all: Section[], choices: Choice[] = []): ForCallers {
  const sheets = sheetsOf(all);
  const { chosen, placed } = placeChoices(
    sheets,
    choices.filter(({ table }) => table !== LINES),
  );
  const isPrivate = privateSections(all);
  const read = sheets.map((sheet) => readTable(document, sheet, chosen.get(sheet) as Chosen, isPrivate));
  const tables = new Map(read.flatMap(({ blocks }) => [...blocks]));
  const lines = readLines(
    document,
    all,
    choices.filter(({ table }) => table === LINES),
    isPrivate,
  );
  const leftOut: LeftOut[] = [];
  const sections = all.map((section) => ({
    ...section,
    blocks: section.blocks.flatMap((block): Section["blocks"] => {
      if (block.type === "table") return [tables.get(block) ?? block];
      const { text, asides } = lines.read.get(block) as ReadLine;
      for (const aside of asides) leftOut.push({ ...aside, place: block.place });
      return text === block.text ? [block] : text === "" ? [] : [{ ...block, text }];
    }),
  }));
  return {
    sections,
    tables: read.map(({ table }) => table),
    lines: lines.table,
    leftOut,
    placed: [...placed, ...lines.placed],
  };
}
