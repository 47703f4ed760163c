import { groupedBy } from "@/lib/base/grouped-by";
import { differIn } from "./read-columns";
import { subjectOf } from "./row-names";
import { groupOf, type Sheet } from "./sheet";

/** Of the rows at these positions, those that are the same in all but their prices. */
export function rivalRows(sheet: Sheet, open: number[], cellsAt: (row: number) => string[]): number[][] {
  const priced = [...sheet.kinds.keys()].filter((column) => sheet.kinds[column] === "amount");
  const wordsOf = (row: number): string => {
    const words = cellsAt(row).map((cell, column) => (priced.includes(column) ? cell.replace(/\P{L}/gu, "") : cell));
    return [groupOf(sheet, row)?.section.headings, ...words].join("\n").toLowerCase();
  };
  const named = open.filter((row) => subjectOf(cellsAt(row), sheet.naming) !== "");
  const differs = (rows: number[], column: number): boolean =>
    differIn(
      rows.map((row) => cellsAt(row)[column] ?? ""),
      [...rows.keys()],
    );
  return [...groupedBy(named, wordsOf).values()].filter(
    (rows) => rows.length > 1 && priced.some((column) => differs(rows, column)),
  );
}
