import type { HeadingBlock, TableBlock, TableRow, TextBlock } from "@/lib/engine/knowledge/block";
import { filled, isValue } from "./cells";
import { hasCommonHeading, looksLikeHeader } from "./headers";

/** A merged cell's text stands in every cell that it covers. `isHeader` is set where the file marks the row as one. */
export type GridRow = TableRow & { isHeader?: boolean };

export type GridLine = GridRow | HeadingBlock | TextBlock;

export type Since = "nothing" | "gap" | "text";

const MAX_PREAMBLE_ROWS = 5;

/** Lines such as "Prepared by: Accounts" look like a small table, until the real header follows them. */
function endsPreamble({ columns, rows }: TableBlock, cells: string[]): boolean {
  if (rows.length >= MAX_PREAMBLE_ROWS) return false;
  const above = [columns, ...rows.map((row) => row.cells)];
  const isWider = cells.some((cell, column) => cell && above.every((row) => !row[column]));
  return isWider || (hasCommonHeading(cells) && !hasCommonHeading(columns));
}

/** Whether the row is the header of a new table, and not one more row of `table` that happens to hold only words. */
export function startsTable(
  table: TableBlock | null,
  since: Since,
  { cells, isHeader }: GridRow,
  below: string[][],
): boolean {
  const [next] = below;
  if (!next) return false;
  if (isHeader) return true;
  if (table && cells.some(isValue) && since === "nothing" && table.rows.length >= MAX_PREAMBLE_ROWS) return false;
  if (!looksLikeHeader(cells, below)) return false;
  if (!table || endsPreamble(table, cells)) return true;
  const last = table.rows.at(-1)?.cells;
  if (last && cells[0] && cells[0] === table.columns[0]) return true;
  if (!last || since === "nothing") return false;
  if (!below.some((row) => row.some(isValue))) return since === "text" && last.some(isValue);
  const repeatsItself = new Set(filled(cells)).size < filled(cells).length;
  if (repeatsItself && next.some(isValue) && !hasCommonHeading(cells)) return false;
  return next.every((cell, column) => !isValue(cell) || cells[column] || column === 0);
}
