import { sentencesOf } from "@/lib/engine/values/clauses";
import type { TableBlock, TextBlock } from "./block";
import type { Passage } from "./knowledge";
import type { Section } from "./sections";

/** About 128 tokens, the size of Dograh's chunks. */
const MAX_CHARACTERS = 440;
const PIECE = new RegExp(String.raw`\S.{0,${MAX_CHARACTERS - 1}}(?=\s|$)|\S{${MAX_CHARACTERS}}`, "gs");

type Line = { text: string; place: string };

function linesOf(block: TextBlock | TableBlock): Line[] {
  if (block.type !== "table") return [block];
  return block.rows.map(({ cells, place, unsettled }) => {
    const fields = cells.map((cell, index) => {
      const label = `${block.columns[index] ?? ""}${unsettled?.includes(index) ? " (unconfirmed)" : ""}`.trim();
      return cell && label ? `${label}: ${cell}` : cell;
    });
    return { text: fields.filter(Boolean).join("; "), place };
  });
}

function shortened({ text, place }: Line): Line[] {
  if (text.length <= MAX_CHARACTERS) return [{ text, place }];
  return sentencesOf(text).flatMap((sentence) =>
    (sentence.text.match(PIECE) ?? []).map((piece) => ({ text: piece, place })),
  );
}

export function passagesOf(document: string, { headings, blocks }: Section): Passage[] {
  const title = headings.length > 0 ? `${headings.slice(-2).join(" > ").slice(-120)}\n` : "";
  const passages: Passage[] = [];
  for (const { text, place } of blocks.flatMap(linesOf).flatMap(shortened)) {
    if (text === "") continue;
    const last = passages.at(-1);
    if (last && last.text.length + text.length < MAX_CHARACTERS) last.text += `\n${text}`;
    else passages.push({ document, text: title + text, place });
  }
  return passages;
}
