import { isValue } from "@/lib/engine/knowledge/formats/tables/cells";
import type { Line, Piece } from "./lines";
import { partedBy } from "./words";

export type Span = { left: number; right: number };

/** Where the columns stand, going by the lines that have a cell in every one. */
export function columnsOf(lines: Line[]): Span[] {
  const width = lines.reduce((most, { pieces }) => Math.max(most, pieces.length), 0);
  const columns: Span[] = [];
  for (const { pieces } of lines.filter((line) => line.pieces.length === width)) {
    for (const [index, { left, right }] of pieces.entries()) {
      const column = columns[index] ?? { left, right };
      columns[index] = { left: Math.min(column.left, left), right: Math.max(column.right, right) };
    }
  }
  return columns;
}

function nearest({ left, right }: Span, columns: Span[]): number {
  // Negative for a column that the piece misses, so the nearest wins when it misses all.
  const overlaps = columns.map((column) => Math.min(column.right, right) - Math.max(column.left, left));
  return overlaps.indexOf(Math.max(...overlaps));
}

function cellsOf(pieces: Piece[], columns: Span[]): string[] {
  if (pieces.length === columns.length) return pieces.map(({ text }) => text);
  const cells = columns.map(() => "");
  for (const piece of pieces) {
    const index = nearest(piece, columns);
    cells[index] = `${cells[index]} ${piece.text}`.trim();
  }
  return cells;
}

const middleOf = ({ left, right }: Span): number => (left + right) / 2;

/** Narrow columns leave little more than a space between two headings, or between a name and its price. */
export function partedCells(pieces: Piece[], columns: Span[], isHeader: boolean): string[] {
  const parts = pieces.flatMap((piece) => {
    const own = partedBy(piece, (word) => nearest(word, columns)).map(([, part]) => part);
    return isHeader || own.slice(1).every(({ text }) => isValue(text)) ? own : piece;
  });
  return cellsOf(pieces.length < columns.length && parts.length <= columns.length ? parts : pieces, columns);
}

/** The widest run of the `free` columns that the piece is centred over. */
function centredOver(piece: Piece, spans: Span[], free: (column: number) => boolean): number[] {
  let best: number[] = [];
  for (const [from, { left }] of spans.entries()) {
    for (let to = from; to < spans.length && free(to); to += 1) {
      const span = { left, right: spans[to]?.right ?? left };
      const isCentred =
        Math.abs(middleOf(span) - middleOf(piece)) < Math.max(piece.size, (span.right - left) / (to - from + 1) / 3);
      if (isCentred && to - from >= best.length) best = Array.from({ length: to - from + 1 }, (_, at) => from + at);
    }
  }
  return best;
}

/**
 * The cells of a line above `headings`, such as "In network" and "Out of network" over "Adult, Child, Adult, Child".
 * A repeat in the headings says where each group starts. With none, a name is centred over its columns or starts them,
 * unless it is no row of its own but the top of a heading that wraps.
 */
export function groupCells(pieces: Piece[], columns: Span[], headings: string[], isOwnRow: boolean): string[] {
  const cells = cellsOf(pieces, columns);
  const repeated = headings.find((heading, index) => heading && headings.includes(heading, index + 1));
  const starts = headings.flatMap((heading, index) => (heading === repeated ? [index] : []));
  const [first = 0, second = 0] = starts;
  for (const start of starts) {
    const end = start + second - first;
    cells.fill(cells.slice(start, end).filter(Boolean).join(" "), start, end);
  }
  if (repeated || pieces.length === columns.length) return cells;
  for (const piece of pieces) {
    const own = nearest(piece, columns);
    const edge = columns[own] ?? piece;
    const isFree = (column: number): boolean =>
      column > 0 && Boolean(headings[column]) && (column === own || !cells[column]);
    if (Math.abs(edge.left - piece.left) < 1) {
      for (let column = own; isOwnRow && isFree(column); column += 1) cells[column] = cells[own] ?? "";
    } else if (Math.abs(edge.right - piece.right) >= 1) {
      for (const column of centredOver(piece, columns, isFree)) cells[column] = cells[own] ?? "";
    }
  }
  return cells;
}
