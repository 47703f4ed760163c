import type { Block, TextBlock } from "@/lib/engine/knowledge/block";
import { isValue } from "@/lib/engine/knowledge/formats/tables/cells";
import { gridBlocks } from "@/lib/engine/knowledge/formats/tables/grid";
import { NEXT_TABLE } from "@/lib/engine/knowledge/formats/tables/panels";
import type { GridLine } from "@/lib/engine/knowledge/formats/tables/starts-table";
import { type Line, textOfLine } from "./lines";
import { withoutMargins } from "./margins";
import { tableRows } from "./table-rows";

const BULLET = /^[•◦▪●■*\uf0b7\uf0a7-] /;

/** The font size that most of the text is set in. */
function bodySize(lines: Line[]): number {
  const characters = new Map<number, number>();
  for (const line of lines) characters.set(line.size, (characters.get(line.size) ?? 0) + textOfLine(line).length);
  return [...characters].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

const holdsValue = (line: Line | undefined): boolean => line?.pieces.some(({ text }) => isValue(text)) ?? false;
const isNear = (above: Line, below: Line, sizes: number): boolean =>
  above.page === below.page && below.y > above.y && below.y - above.y < below.size * sizes;

/** The top line of a wrapped cell can stand above the rest of its row, and so can a heading over several columns. */
function opensRow([line, next, third]: Line[]): boolean {
  if (!line || !next || next.pieces[0]?.grid || !isNear(line, next, 1)) return false;
  return next.pieces.length > 1 || (third !== undefined && third.pieces.length > 1 && isNear(next, third, 1));
}

/** Where the table that starts at `start` ends: at a heading, a line across its columns or another table's header. */
function tableEnd(lines: Line[], start: number, isHeading: (line: Line) => boolean): number {
  let row = lines[start] as Line;
  let hasValues = false;
  let end = start + 1;
  for (let at = start + 1; at < lines.length; at += 1) {
    const [above, line] = [lines[at - 1], lines[at]] as [Line, Line];
    hasValues ||= holdsValue(above);
    const [first, second] = line.pieces;
    if (!first || first.grid || isHeading(line)) break;
    if (second) {
      const isSetOff = end < at || !isNear(above, line, 2.8);
      const isOtherShape = line.pieces.length > row.pieces.length || (!holdsValue(line) && holdsValue(lines[at + 1]));
      if (hasValues && isSetOff && isOtherShape) break;
      if (line.pieces.length >= row.pieces.length) row = line;
      end = at + 1;
    } else if (row.pieces.slice(1).some(({ left }) => first.left < left - line.size * 4 && first.right > left)) break;
    else if (end === at && isNear(above, line, 1.6)) end = at + 1;
    else if (at - end > 3) break;
  }
  return end;
}

/** A line that fills the measure and stops in mid-sentence goes on in the next. */
function continues(above: Line, line: Line): boolean {
  const [before, text] = [textOfLine(above), textOfLine(line)];
  if (BULLET.test(text) || above.size !== line.size || /[.!?:]$/.test(before) || before.length < 25) return false;
  if (/^\p{Ll}/u.test(text) || /(?:,|\b(?:is|are|of|for|to|at|and|or|the|a|from|costs?))$/.test(before)) return true;
  const isEntry = /: |\.\.\./.test(text) || /\d$/.test(before);
  return isNear(above, line, 1.6) && (/^[$€£]/.test(text) || (before.length > 60 && !isEntry));
}

/** Headings by their size, tables by their aligned gaps, and paragraphs from the lines that remain. */
export function layoutBlocks(pages: Line[][]): Block[] {
  const { body: lines, margins } = withoutMargins(pages);
  const size = bodySize(lines);
  const isHeading = (line: Line): boolean =>
    line.pieces.length === 1 &&
    line.size > size * 1.12 &&
    textOfLine(line).length < 90 &&
    !/\.$/.test(textOfLine(line)) &&
    !holdsValue(line);
  const sizes = [...new Set(lines.filter(isHeading).map((line) => line.size))].sort((a, b) => b - a);
  const found: GridLine[] = [];
  let paragraph: TextBlock | null = null;
  for (let at = 0; at < lines.length; at += 1) {
    const line = lines[at] as Line;
    const [text, place] = [textOfLine(line), `page ${line.page}`];
    const grid = line.pieces[0]?.grid;
    if (grid) {
      // One that opens a page may go on from the page before.
      if (lines[at - 1]?.page === line.page && lines[at - 1]?.pieces[0]?.grid) found.push(NEXT_TABLE);
      for (const cells of grid) found.push({ cells, place });
    } else if (line.pieces.length > 1 || opensRow(lines.slice(at, at + 3))) {
      const end = tableEnd(lines, at, isHeading);
      for (const row of tableRows(lines.slice(at, end))) found.push(row);
      at = end - 1;
    } else if (isHeading(line)) found.push({ type: "heading", level: sizes.indexOf(line.size) + 1, text, place });
    else if (paragraph && paragraph === found.at(-1) && continues(lines[at - 1] as Line, line))
      paragraph.text += ` ${text}`;
    else {
      paragraph = { type: BULLET.test(text) ? "item" : "paragraph", text: text.replace(BULLET, ""), place };
      found.push(paragraph);
    }
  }
  return [...margins, ...gridBlocks(found)];
}
