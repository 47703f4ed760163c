import type { Line, Piece } from "./lines";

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

export function cellsOf(pieces: Piece[], columns: Span[]): string[] {
  if (pieces.length === columns.length) return pieces.map(({ text }) => text);
  const cells = columns.map(() => "");
  for (const piece of pieces) {
    const index = nearest(piece, columns);
    cells[index] = `${cells[index]} ${piece.text}`.trim();
  }
  return cells;
}

/**
 * The cells of a line above `headings`, such as "In network" and "Out of network" over "Adult, Child, Adult, Child".
 * A group's name may stand anywhere over its columns, so the repeat in the headings says where each group starts.
 */
export function groupCells(pieces: Piece[], columns: Span[], headings: string[]): string[] {
  const cells = cellsOf(pieces, columns);
  const repeated = headings.find((heading, index) => heading && headings.includes(heading, index + 1));
  const starts = headings.flatMap((heading, index) => (heading === repeated ? [index] : []));
  const [first = 0, second = 0] = starts;
  for (const start of starts) {
    const end = start + second - first;
    cells.fill(cells.slice(start, end).filter(Boolean).join(" "), start, end);
  }
  return cells;
}
