import { filled, isValue } from "@/lib/engine/knowledge/formats/tables/cells";
import type { GridRow } from "@/lib/engine/knowledge/formats/tables/starts-table";
import { cellsOf, columnsOf, groupCells } from "./columns";
import type { Line } from "./lines";

type CellLine = Line & { cells: string[] };

const bothHoldValues = (a: string[], b: string[]): boolean =>
  a.some((cell, column) => column > 0 && isValue(cell) && isValue(b[column] ?? ""));

/** The usual distance between two rows, from neighbouring lines that cannot be parts of one. */
function rowPitch(lines: CellLine[]): number | undefined {
  const gaps = lines.flatMap((line, index) => {
    const next = lines[index + 1];
    return next?.page === line.page && next.y > line.y && bothHoldValues(line.cells, next.cells)
      ? [next.y - line.y]
      : [];
  });
  return gaps.sort((a, b) => a - b)[Math.floor(gaps.length / 2)];
}

/** The rows of one table. The lines of a cell that wraps are closer together than rows are, or start in mid-phrase. */
export function tableRows(written: Line[]): GridRow[] {
  const columns = columnsOf(written);
  const lines = written.map((line) => ({ ...line, cells: cellsOf(line.pieces, columns) }));
  const header = lines.slice(
    0,
    Math.max(
      0,
      lines.findIndex(({ cells }) => cells.some(isValue)),
    ),
  );
  const headings = header.findLast(({ pieces }) => pieces.length > 1);
  for (const line of header) {
    if (headings && line.y < headings.y) line.cells = groupCells(line.pieces, columns, headings.cells);
  }
  const pitch = rowPitch(lines);
  const rows: GridRow[] = [];
  for (const [index, { cells, y, size, page }] of lines.entries()) {
    const [above, row] = [lines[index - 1], rows.at(-1)];
    const gap = above?.page === page && y > above.y ? y - above.y : Infinity;
    const isClose = gap < Math.min(size * 1.6, pitch ? pitch * 0.92 : size * 1.3);
    const readsOn =
      gap < size * 1.6 && !cells.some(isValue) && filled(cells).every((cell) => /^[\p{Ll}(&]/u.test(cell));
    if (row && (isClose || readsOn) && !bothHoldValues(row.cells, cells)) {
      row.cells = row.cells.map((cell, column) => `${cell}\n${cells[column]}`.trim());
    } else rows.push({ cells, place: `page ${page}` });
  }
  return rows;
}
