import type { Sheet } from "hucre";
import { cellRef, readXlsx } from "hucre/xlsx";
import { InputError } from "@/lib/base/input-error";
import type { SourceFile } from "@/lib/base/source-file";
import type { Block } from "@/lib/engine/knowledge/block";
import { refuseManyCells } from "@/lib/engine/knowledge/formats/tables/cells";
import { gridBlocks } from "@/lib/engine/knowledge/formats/tables/grid";
import type { GridRow } from "@/lib/engine/knowledge/formats/tables/starts-table";
import { struck } from "@/lib/engine/knowledge/struck";
import { openArchive, repack } from "./archive";
import { cellText } from "./excel-cell";

const DEFAULT_NAME = /^(?:sheet|tabelle|feuil|hoja|foglio|planilha|blad) ?\d*$/i;

function rowsOf(sheet: Sheet, file: string, is1904: boolean): GridRow[] {
  // A filter hides rows only from view: they are still part of the list.
  const isFiltered = Boolean(sheet.autoFilter?.columns?.length);
  const showsRow = (row: number): boolean => isFiltered || !sheet.rowDefs?.get(row)?.hidden;
  const showsColumn = (column: number): boolean => !sheet.columns?.[column]?.hidden;
  const texts = sheet.rows.map((values, row) =>
    values.map((value, column) => {
      const cell = sheet.cells?.get(`${row},${column}`);
      if (cell?.formula !== undefined && value === null && showsRow(row) && showsColumn(column)) {
        const problem = "the formula's result was not saved. Open the file in Excel and save it again.";
        throw new InputError(file, `sheet ${sheet.name}, cell ${cellRef(row, column)}`, problem);
      }
      const isStruck = cell?.style?.font?.strikethrough;
      // A run with a font of its own does not take the cell's.
      const runs = cell?.richText ?? [{ text: cellText(value, cell?.style?.numFmt, is1904) }];
      return runs.map(({ text, font }) => ((font ? font.strikethrough : isStruck) ? struck(text) : text)).join("");
    }),
  );
  for (const { startRow, endRow, startCol, endCol } of sheet.merges ?? []) {
    const text = texts[startRow]?.[startCol] ?? "";
    for (const cells of texts.slice(startRow, endRow + 1)) cells.fill(text, startCol, endCol + 1);
  }
  return texts.flatMap((cells, row) =>
    showsRow(row)
      ? [{ cells: cells.filter((_, column) => showsColumn(column)), place: `sheet ${sheet.name}, row ${row + 1}` }]
      : [],
  );
}

export async function readExcel(file: SourceFile): Promise<Block[]> {
  const workbook = await openArchive(file, "Excel", (parts) => readXlsx(repack(parts), { readStyles: true }));
  const sheets = workbook.sheets.filter(({ hidden, veryHidden }) => !hidden && !veryHidden);
  let count = 0;
  return sheets.flatMap((sheet): Block[] => {
    const place = `sheet ${sheet.name}`;
    count +=
      (sheet.rows.findLastIndex((row) => row.some((value) => value !== null)) + 1) * (sheet.rows[0]?.length ?? 0);
    refuseManyCells(count, file.name, place);
    const blocks = gridBlocks(rowsOf(sheet, file.name, workbook.dateSystem === "1904"));
    const isUnnamed = sheets.length === 1 && DEFAULT_NAME.test(sheet.name);
    return isUnnamed ? blocks : [{ type: "heading", level: 1, text: sheet.name, place }, ...blocks];
  });
}
