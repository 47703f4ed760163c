import { filled, isValue } from "@/lib/engine/knowledge/formats/tables/cells";
import type { GridRow } from "@/lib/engine/knowledge/formats/tables/starts-table";
import { columnsOf, groupCells, partedCells } from "./columns";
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

/** Gives a name that stands halfway down its group to each of the group's rows, when all the names stand so. */
function withCentredNames(lines: CellLine[], header: number): CellLine[] {
  const body = lines.slice(header);
  const rows = body.filter(({ cells }) => cells.slice(1).some(Boolean));
  if (rows[0]?.cells[0] || body.some(({ page }) => page !== body[0]?.page)) return lines;
  const named: CellLine[] = [];
  for (const {
    cells: [name],
    y,
    size,
  } of body) {
    if (!name) continue;
    const top = rows[named.length]?.y ?? Infinity;
    const end = rows.findIndex((row) => Math.abs((top + row.y) / 2 - y) < size / 4) + 1;
    if (end <= named.length) return lines;
    named.push(...rows.slice(named.length, end).map((row) => ({ ...row, cells: row.cells.with(0, name) })));
  }
  return named.length === rows.length ? [...lines.slice(0, header), ...named] : lines;
}

/** The rows of one table. The lines of a cell that wraps are closer together than rows are, or start in mid-phrase. */
export function tableRows(written: Line[]): GridRow[] {
  const columns = columnsOf(written);
  const lines = written.map((line) => ({ ...line, cells: partedCells(line.pieces, columns, false) }));
  const header = lines.slice(
    0,
    Math.max(
      0,
      lines.findIndex(({ cells }) => cells.some(isValue)),
    ),
  );
  const headings = header.findLast(({ pieces }) => filled(partedCells(pieces, columns, true)).length > 1);
  if (headings) headings.cells = partedCells(headings.pieces, columns, true);
  const pitch = rowPitch(lines);
  const isClose = (gap: number, size: number): boolean => gap < Math.min(size * 1.6, pitch ? pitch * 0.92 : size * 1.3);
  for (const line of header) {
    if (headings && line.y < headings.y)
      line.cells = groupCells(line.pieces, columns, headings.cells, !isClose(headings.y - line.y, line.size));
  }
  const rows: GridRow[] = [];
  const all = withCentredNames(lines, header.length);
  for (const [index, { cells, y, size, page }] of all.entries()) {
    const [above, row] = [all[index - 1], rows.at(-1)];
    const gap = above?.page === page && y > above.y ? y - above.y : Infinity;
    const readsOn =
      gap < size * 1.6 && !cells.some(isValue) && filled(cells).every((cell) => /^[\p{Ll}(&]/u.test(cell));
    if (row && (isClose(gap, size) || readsOn) && !bothHoldValues(row.cells, cells)) {
      row.cells = row.cells.map((cell, column) => `${cell}\n${cells[column]}`.trim());
    } else rows.push({ cells, place: `page ${page}` });
  }
  return rows;
}
