import { isValue } from "@/lib/engine/knowledge/formats/tables/cells";
import { type Box, boxFinder, SLACK } from "./boxes";
import type { Stroke } from "./drawing";
import { type Line, linesOf, type Piece, textOfLine } from "./lines";
import { partedBy } from "./words";

type Cell = { box: Box; lines: Line[] };

const MAX_CELLS = 3_000;

const touch = (a: Box, b: Box): boolean =>
  a.left < b.right + SLACK && b.left < a.right + SLACK && a.top < b.bottom + SLACK && b.top < a.bottom + SLACK;

/** The cells in groups that touch. */
function tablesOf(cells: Cell[]): Cell[][] {
  let left = cells;
  const tables: Cell[][] = [];
  while (left[0]) {
    const table = [left[0]];
    left = left.slice(1);
    for (const { box } of table) {
      table.push(...left.filter((cell) => touch(box, cell.box)));
      left = left.filter((cell) => !touch(box, cell.box));
    }
    tables.push(table);
  }
  return tables;
}

/** A box around a whole list, or around a column of it, is no cell. A price above the one that it replaced is no list. */
function holdsAList({ lines }: Cell): boolean {
  const values = lines.map(textOfLine).filter((text) => isValue(text) && !/~~|\bwas\b|^\(/i.test(text));
  const hasColumns = ({ pieces, size }: Line): boolean =>
    pieces.some(({ left }, at) => left - (pieces[at - 1]?.right ?? left) > size * 2);
  return values.length > 1 || lines.some(hasColumns);
}

/** A merged cell's text stands in every cell that it covers. */
function gridOf(cells: Cell[]): string[][] | null {
  const edges = (side: keyof Box): number[] => [...new Set(cells.map(({ box }) => box[side]))].sort((a, b) => a - b);
  const [lefts, tops] = [edges("left"), edges("top")];
  if (lefts.length < 2 || tops.length < 2 || cells.some(holdsAList)) return null;
  const grid = tops.map(() => lefts.map(() => ""));
  for (const { box, lines } of cells) {
    const end = lefts.findLastIndex((left) => left < box.right) + 1;
    for (const row of grid.slice(tops.indexOf(box.top), tops.findLastIndex((top) => top < box.bottom) + 1))
      row.fill(lines.map(textOfLine).join("\n"), lefts.indexOf(box.left), end);
  }
  return grid;
}

/**
 * Where every cell is ruled, the rules say what is merged and what wraps. Each such table becomes one piece, in the
 * place of its first.
 */
export function withRuledTables(pieces: Piece[], strokes: Stroke[]): Piece[] {
  if (strokes.length === 0) return pieces;
  const boxAt = boxFinder(strokes);
  const parts = pieces.map((piece) =>
    partedBy(piece, ({ left, right }) => boxAt((left + right) / 2, piece.y - piece.size / 3)),
  );
  const held = new Map<Box, Piece[]>();
  for (const [box, part] of parts.flat()) if (box) held.get(box)?.push(part) ?? held.set(box, [part]);
  if (held.size > MAX_CELLS) return pieces;
  const tableOf = new Map<Box | null, Piece>();
  for (const cells of tablesOf([...held].map(([box, own]) => ({ box, lines: linesOf(own, 0) })))) {
    const [grid, first] = [gridOf(cells), cells[0]?.lines[0]?.pieces[0]];
    if (!grid || !first) continue;
    const sides = (side: keyof Box): number[] => cells.map(({ box }) => box[side]);
    const [left, right, top] = [Math.min(...sides("left")), Math.max(...sides("right")), Math.min(...sides("top"))];
    const table = { ...first, text: grid.flat().join(" "), left, right, y: top + first.size, words: [], grid };
    for (const { box } of cells) tableOf.set(box, table);
  }
  const placed = parts.flatMap((own, at) =>
    own.some(([box]) => tableOf.has(box)) ? own.map(([box, part]) => tableOf.get(box) ?? part) : (pieces[at] ?? []),
  );
  return [...new Set(placed)];
}
