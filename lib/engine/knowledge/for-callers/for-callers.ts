import type { TableBlock, TextBlock } from "@/lib/engine/knowledge/block";
import type { Choice } from "@/lib/engine/knowledge/choices";
import { fieldOf } from "@/lib/engine/knowledge/facts";
import type { LeftOut } from "@/lib/engine/knowledge/knowledge";
import type { Section } from "@/lib/engine/knowledge/sections";
import type { Reason, Table } from "@/lib/engine/knowledge/table";
import { withoutAsides } from "./asides";
import { type Chosen, placeChoices } from "./place-choices";
import { guessesFor, mayNameAKindOfPrice } from "./price-labels";
import { readTable } from "./read-table";
import { sheetsOf } from "./sheet";

type ForCallers = { sections: Section[]; tables: Table[]; leftOut: LeftOut[]; placed: Choice[] };

const NEIGHBOURS = 2;

/** "Cost: $18" is the business's own when a line such as "Price: $42" stands by it. */
function whyNotForCallers(line: TextBlock, near: Section["blocks"]): Reason | null {
  const labelOf = (block: TextBlock | TableBlock): string[] => {
    const field = block.type === "table" ? null : fieldOf(block.text);
    return field && /^\D{0,4}\d[\d.,]*(?:\D{0,12})$/.test(field.text) ? [field.label] : [];
  };
  const own = mayNameAKindOfPrice(near.map((block) => ("text" in block ? block.text : "")).join("\n"))
    ? labelOf(line)
    : [];
  if (own.length === 0) return null;
  const guess =
    guessesFor([...own, ...near.filter((block) => block !== line).flatMap(labelOf)], false)[0]?.guess ?? null;
  return guess === "undercut" ? "old" : guess;
}

/** Takes out of a document what callers are not to be told. Facts and passages are made from what is left. */
export function forCallers(document: string, all: Section[], choices: Choice[] = []): ForCallers {
  const sheets = sheetsOf(all);
  const { chosen, placed } = placeChoices(sheets, choices);
  const read = sheets.map((sheet) => readTable(document, sheet, chosen.get(sheet) as Chosen));
  const tables = new Map(read.flatMap(({ blocks }) => [...blocks]));
  const leftOut: LeftOut[] = [];
  const sections = all.map((section) => ({
    ...section,
    blocks: section.blocks.flatMap((block, at): Section["blocks"] => {
      if (block.type === "table") return [tables.get(block) ?? block];
      const why = whyNotForCallers(block, section.blocks.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1));
      const { text, asides } = why ? { text: "", asides: [{ text: block.text, why }] } : withoutAsides(block.text);
      for (const aside of asides) leftOut.push({ ...aside, place: block.place });
      return asides.length === 0 ? [block] : text === "" ? [] : [{ ...block, text }];
    }),
  }));
  return { sections, tables: read.map(({ table }) => table), leftOut, placed };
}
