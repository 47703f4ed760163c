import { groupedBy } from "@/lib/base/grouped-by";
import { required } from "@/lib/base/invariant";
import type { TableBlock, TextBlock } from "@/lib/engine/knowledge/block";
import type { Choice } from "@/lib/engine/knowledge/choices";
import { eachFact, factsOf, fieldOf } from "@/lib/engine/knowledge/facts";
import type { Fact } from "@/lib/engine/knowledge/knowledge";
import type { Section } from "@/lib/engine/knowledge/sections";
import { LINES, type Reason, type Row, type Table } from "@/lib/engine/knowledge/table";
import { holdsAll } from "@/lib/engine/knowledge/words";
import { findValues } from "@/lib/engine/values/find-values";
import { type Aside, withoutAsides } from "./asides";
import { keyOf, saysTheSame } from "./place-choices";
import { guessesFor, mayNameAKindOfPrice } from "./price-labels";
import { BETWEEN_NAMES } from "./row-names";

type Line = {
  block: TextBlock;
  section: Section;
  at: number;
  isPrivate: boolean;
  chosen?: boolean;
  corrected?: string;
};

/** `text` is what is left for callers. */
export type ReadLine = { text: string; asides: Aside[]; why: Reason | null };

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

function readLine({ block, section, at, isPrivate, chosen, corrected }: Line): ReadLine {
  const near = section.blocks.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1);
  const why = chosen !== undefined ? "chosen" : isPrivate ? "internal" : whyNotForCallers(block, near);
  if (chosen ?? !why) return { ...withoutAsides(corrected ?? block.text), why };
  return { text: "", asides: [{ text: block.text, why: why ?? "chosen" }], why };
}

const nameOf = ({ block, section }: Line): string => [...section.headings.slice(-1), block.text].join(BETWEEN_NAMES);
const wordsOf = (name: string): string => keyOf(name.replace(/\d[\d.,]*/g, " "));

/** A line is known by its words, so one that is left out stays out when its price changes. */
function place(lines: Line[], choices: Choice[]): Choice[] {
  const byWords = groupedBy(choices.length > 0 ? lines : [], (line) => wordsOf(nameOf(line)));
  return choices.filter((choice) => {
    if (choice.kind === "column") return false;
    const alike = byWords.get(wordsOf(choice.row)) ?? [];
    const same = alike.filter((line) => saysTheSame(nameOf(line), choice.row));
    const found = same.length === 0 && choice.kind === "row" && alike.length === 1 ? alike : same;
    for (const line of found)
      Object.assign(line, choice.kind === "row" ? { chosen: choice.forCallers } : { corrected: choice.value });
    return found.length > 0;
  });
}

/** By each line's position. They are read together, since a line's neighbours can be what it is about. */
function factsIn(document: string, section: Section, read: Map<TextBlock, ReadLine>): Map<string, Fact[]> {
  const blocks = section.blocks.flatMap((block, at) => {
    const text = block.type !== "table" && read.get(block)?.text;
    return text ? [{ ...block, text, place: String(at) }] : [];
  });
  return groupedBy([...eachFact(factsOf(document, { ...section, blocks }))], ({ citation }) => citation.place ?? "");
}

/** What callers may be told of the text outside tables. A person sees its lines with a value as a table of one column. */
export function readLines(
  document: string,
  sections: Section[],
  choices: Choice[],
  isPrivate: (section: Section) => boolean,
): { read: Map<TextBlock, ReadLine>; table(): Table; placed: Choice[] } {
  const lines = sections.flatMap((section) =>
    section.blocks.flatMap((block, at): Line[] =>
      block.type === "table" ? [] : [{ block, section, at, isPrivate: isPrivate(section) }],
    ),
  );
  const placed = place(lines, choices);
  const read = new Map(lines.map((line) => [line.block, readLine(line)]));
  function table(): Table {
    const shown = lines.filter((line) => line.isPrivate || findValues(line.block.text).length > 0);
    const factsBy = new Map<Section, Map<string, Fact[]>>();
    function rowOf(line: Line): Row {
      const { block, section, at, corrected = null } = line;
      const { text, asides, why } = required(read.get(block), "a line that was read");
      const facts = factsBy.get(section) ?? factsIn(document, section, read);
      factsBy.set(section, facts);
      const cell = { text: block.text, corrected, leftOut: text ? asides : [], facts: facts.get(String(at)) ?? [] };
      return { name: nameOf(line), place: block.place, forCallers: line.chosen ?? !why, why, cells: [cell] };
    }
    return {
      heading: LINES,
      columns: [{ name: LINES, forCallers: true, why: null, inQuestion: false }],
      questions: [],
      rowCount: shown.length,
      rows: (from, to) => shown.slice(from, to).map(rowOf),
      rowsWith: (words) => shown.flatMap((line, at) => (holdsAll(nameOf(line), words) ? at : [])),
    };
  }
  return { read, table, placed };
}
