import { InputError } from "@/lib/base/input-error";
import { type SourceFile, textOf } from "@/lib/base/source-file";
import type { Block, TableBlock } from "@/lib/engine/knowledge/block";
import { csvRows } from "./csv-rows";
import { refuseManyCells } from "./tables/cells";
import { gridBlocks } from "./tables/grid";

/** An unquoted "$1,249" would be read as $1, and would push every later value under the wrong heading. */
function refuseShiftedRows({ columns, rows }: TableBlock, file: string, delimiter: string): void {
  if (columns.length === 0) return;
  const someFit = rows.some(({ cells }) => cells.length === columns.length);
  const isShifted = (cells: string[]): boolean =>
    cells.slice(columns.length).some(Boolean) ||
    (someFit &&
      cells.length > columns.length &&
      Boolean(cells[columns.length - 1]) &&
      /\d,\d/.test(cells.join(delimiter)));
  const shifted = rows.find(({ cells }) => isShifted(cells));
  if (!shifted) return;
  throw new InputError(
    file,
    shifted.place,
    `it has ${shifted.cells.length} cells under ${columns.length} headings. Put quotes around a cell that holds ${JSON.stringify(delimiter)}, or add the missing heading.`,
  );
}

/** Rows are numbered as a spreadsheet program shows them. */
export function readCsv(file: SourceFile): Block[] {
  const { rows, delimiter } = csvRows(textOf(file), file.name);
  let count = 0;
  const blocks = gridBlocks(
    rows.map((cells, index) => {
      const place = `row ${index + 1}`;
      count += cells.length;
      refuseManyCells(count, file.name, place);
      return { cells, place };
    }),
  );
  for (const block of blocks) if (block.type === "table") refuseShiftedRows(block, file.name, delimiter);
  return blocks;
}
