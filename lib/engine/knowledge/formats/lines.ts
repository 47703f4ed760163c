import type { Block, TableBlock } from "@/lib/engine/knowledge/block";

const COLUMN_GAP = /\s*\t\s*| {2,}|\s+\|\s+/;

function cellsOf(line: string): string[] {
  const cells = line.trim().split(COLUMN_GAP);
  const isProse = cells.slice(0, -1).some((cell) => /[a-z]{2}[.!?]$/.test(cell) && cell.includes(" "));
  return isProse ? [line] : cells;
}

function addRow(table: TableBlock, cells: string[], text: string, place: string): void {
  const isHeader =
    table.rows.length === 0 &&
    table.columns.length === 0 &&
    !cells.some((cell) => /^\W{0,3}\d[\d.,]*\W{0,2}$|[$€£]\s?\d|\d:\d|\d ?[ap]m/i.test(cell));
  if (isHeader) table.columns = cells;
  else table.rows.push({ cells, text, place });
  // A header over aligned columns often leaves the corner blank.
  if (table.rows.length === 1 && table.columns.length === cells.length - 1) table.columns.unshift("");
}

/** Text as people type it: aligned columns make a table, a wrapped sentence is joined, other lines stand alone. */
export function readLines(text: string, firstLine: number, type: "paragraph" | "item"): Block[] {
  const blocks: Block[] = [];
  const lines = text.split("\n");
  const rows = lines.map(cellsOf);
  for (const [index, written] of lines.entries()) {
    const line = written.trim();
    if (!/[\p{L}\d]/u.test(line)) continue;
    const place = `line ${firstLine + index}`;
    const cells = rows[index] ?? [];
    const last = blocks.at(-1);
    if (cells.length > 1 && last?.type === "table") {
      // An indented row that is short of cells leaves its group's name to the row above.
      const missing = /^(?: {4}|\t)/.test(written) ? (last.rows[0]?.cells.length ?? 0) - cells.length : 0;
      addRow(
        last,
        missing > 0 && !/^\s/.test(lines[index - last.rows.length] ?? "") ? ["", ...cells] : cells,
        line,
        place,
      );
    } else if (cells.length > 1 && rows.slice(index + 1, index + 3).some((next) => next.length > 1)) {
      const table: TableBlock = { type: "table", columns: [], rows: [] };
      addRow(table, cells, line, place);
      blocks.push(table);
    } else if (
      last?.type === type &&
      (lines[index - 1]?.length ?? 0) > 50 &&
      /[a-z,]$/.test(lines[index - 1]?.trim() ?? "") &&
      /^[a-z$€£\d]/.test(line)
    ) {
      last.text += ` ${line}`;
    } else {
      blocks.push({ type, text: line, place });
    }
  }
  return blocks.map((block) =>
    block.type === "table" && block.rows.length === 0
      ? { type, text: block.columns.join("  "), place: `line ${firstLine}` }
      : block,
  );
}
