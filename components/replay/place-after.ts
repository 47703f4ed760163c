import type { KeyboardEvent } from "react";
import type { MatrixRow } from "./cells";

/** A cell, as the address names it: its case, and its patch's letter. */
export type Place = { case: string; cell: string };

const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The cell that an arrow key leads to, if there is one. */
export function placeAfter(event: KeyboardEvent, rows: MatrixRow[], from: Place): Place | null {
  const step = MOVES[event.key];
  if (!step || event.altKey || event.metaKey) return null;
  event.preventDefault();
  const row = rows[rows.findIndex(({ id }) => id === from.case) + step[0]];
  const next = row?.cells[row.cells.findIndex(({ candidate }) => candidate.letter === from.cell) + step[1]];
  return row && next ? { case: row.id, cell: next.candidate.letter } : null;
}
