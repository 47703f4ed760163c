import Papa from "papaparse";
import { InputError } from "@/lib/base/input-error";
import { type SourceFile, textOf } from "@/lib/base/source-file";
import type { Block, TableBlock } from "@/lib/engine/knowledge/block";
import { refuseManyCells } from "./tables/cells";
import { gridBlocks } from "./tables/grid";

/** Commas come last, since they are also found inside numbers and sentences. */
const DELIMITERS = ["\t", ";", "|", ","];

/** The one that gives most rows the same width. Papa's own guess is misled by titles and decimal commas. */
function delimiterOf(text: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const rowsOfWidth = new Map<number, number>();
    for (const { length } of Papa.parse<string[]>(text, { delimiter, preview: 200 }).data) {
      if (length > 1) rowsOfWidth.set(length, (rowsOfWidth.get(length) ?? 0) + 1);
    }
    return Math.max(0, ...rowsOfWidth.values());
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ",";
}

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
  const written = textOf(file).replace(/\r\n?/g, "\n");
  const declared = /^"?sep=(.)"?\n/i.exec(written);
  const text = written.slice(declared?.[0].length);
  const delimiter = declared?.[1] ?? delimiterOf(text);
  // People type a space between the separator and a quoted cell.
  const unpadded = text.replace(/([,;|]) +"/g, (all, mark) => (mark === delimiter ? `${mark}"` : all));
  const { data, errors } = Papa.parse<string[]>(unpadded, { delimiter });
  if (errors[0]) {
    const problem = "a quotation mark is not closed, or stands inside a quoted cell without being doubled.";
    throw new InputError(file.name, `row ${(errors[0].row ?? 0) + 1}`, problem);
  }
  let count = 0;
  const blocks = gridBlocks(
    data.map((cells, index) => {
      const place = `row ${index + 1}`;
      count += cells.length;
      refuseManyCells(count, file.name, place);
      return { cells, place };
    }),
  );
  for (const block of blocks) if (block.type === "table") refuseShiftedRows(block, file.name, delimiter);
  return blocks;
}
