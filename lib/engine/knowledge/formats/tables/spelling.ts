import type { TableBlock } from "@/lib/engine/knowledge/block";
import { numberText } from "./cells";

const NUMERIC_DATE = /^(\d\d?)[./-](\d\d?)[./-](\d{4})$/;
const EXPONENT = /^-?\d(?:[.,]\d+)?E[+-]\d\d$/;
const SIGN = " ?(?:[$€£%]|EUR|USD|GBP|CHF|kr)? ?";
const SPACED_THOUSANDS = new RegExp(String.raw`^(${SIGN}\d{1,3})[ '’](\d{3}(?:[.,]\d\d?)?${SIGN})$`);
const ONE_POINT = new RegExp(String.raw`^(${SIGN}[1-9]\d{0,2})\.(\d{3}${SIGN})$`);
const DECIMAL_COMMA = new RegExp(String.raw`^${SIGN}\d[\d. ]*,\d\d?${SIGN}$`);
const DECIMAL_POINT = new RegExp(String.raw`^${SIGN}\d[\d, ]*\.\d\d?${SIGN}$`);

/** How "03/04/2026" is to be read, if the table's other dates show it. */
function dateOrder(cells: string[]): "day first" | "month first" | null {
  const dates = cells.map((cell) => NUMERIC_DATE.exec(cell)).filter((date) => date !== null);
  const [dayFirst, monthFirst] = [1, 2].map((part) => dates.some((date) => Number(date[part]) > 12));
  if (dayFirst === monthFirst) return null;
  return dayFirst ? "day first" : "month first";
}

/**
 * Spells out the cells that are ambiguous alone but not beside the others: "1.499" among decimal commas, "03/04/2026"
 * beside "25/12/2026". Citations still quote the row as it was written.
 */
export function settleSpelling(table: TableBlock): TableBlock {
  const has = (pattern: RegExp): boolean => table.rows.some(({ cells }) => cells.some((cell) => pattern.test(cell)));
  const order = dateOrder(table.rows.flatMap(({ cells }) => cells.filter((cell) => NUMERIC_DATE.test(cell))));
  const pointsGroup = has(DECIMAL_COMMA) && !has(DECIMAL_POINT);
  const settle = (written: string): string => {
    const cell = written.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"));
    const [, first = "", second = "", year] = NUMERIC_DATE.exec(cell) ?? [];
    if (year && order) {
      const [month, day] = order === "day first" ? [second, first] : [first, second];
      return `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
    }
    if (EXPONENT.test(cell)) return numberText(Number(cell.replace(",", ".")));
    return (pointsGroup ? cell.replace(ONE_POINT, "$1$2") : cell).replace(SPACED_THOUSANDS, "$1$2");
  };
  const rows = table.rows.map((row) => {
    const cells = row.cells.map(settle);
    const isSame = cells.every((cell, column) => cell === row.cells[column]);
    return isSame ? row : { ...row, cells, text: row.text ?? row.cells.join(" | ") };
  });
  return { ...table, rows };
}
