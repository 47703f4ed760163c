import { filled, isValue, kindOf } from "./cells";

/** Values that can head a column of prices: "1 day", "Up to 20 lb", "2026". */
const HEADING_KINDS = new Set(["duration", "measure", "count", "date"]);
const COMMON_HEADING = /^(?:service|item|product|description|treatment|price|cost|fee|rate|amount)s?(?: \(.*\))?$/i;
const YEAR = /^(?:19|20)\d\d$/;

const isPrice = (kind: string | null): boolean => kind === "amount" || kind === "number";

function headsPrices(cell: string, under: string[]): boolean {
  const kinds = filled(under).map(kindOf);
  if (YEAR.test(cell)) return kinds.some(isPrice) && !under.some((other) => YEAR.test(other));
  const kind = kindOf(cell);
  if (kind === "number") return kinds.includes("amount") && !kinds.includes("number");
  return HEADING_KINDS.has(kind ?? "") && kinds.some(isPrice) && !kinds.includes(kind);
}

/** Whether a row could be column headings, given the few rows below it. */
export function looksLikeHeader(cells: string[], below: string[][]): boolean {
  if (filled(cells).length === 2 && filled(cells)[0]?.endsWith(":") && !filled(cells)[1]?.endsWith(":")) return false;
  return cells.every((cell, column) => {
    if (!isValue(cell) && !YEAR.test(cell)) return cell.length <= 80;
    const under = below.map((row) => row[column] ?? "");
    return cells.length > 2 && headsPrices(cell, under);
  });
}

export const hasCommonHeading = (cells: string[]): boolean => cells.some((cell) => COMMON_HEADING.test(cell));

/** Whether `lower` is the second line of a header: "Sedan" and "SUV" under "Price", or a line of units. */
export function continuesHeader(upper: string[], lower: string[]): boolean {
  const first = upper.findIndex(Boolean);
  const last = upper.findLastIndex(Boolean);
  const spans = upper.some(
    (cell, column) => column > first && column <= last && lower[column] && (!cell || cell === upper[column - 1]),
  );
  return spans || !lower[first] || lower[first] === upper[first] || lower.findIndex(Boolean) < first;
}

/** Joins two lines of a header. A blank in the upper one continues the heading to its left, as merged cells export. */
export function stackHeaders(upper: string[], lower: string[]): string[] {
  let group = "";
  return Array.from({ length: Math.max(upper.length, lower.length) }, (_, column) => {
    group = upper[column] || (lower[column] && lower[column - 1] ? group : "");
    return filled([...new Set([group, lower[column] ?? ""])]).join(" ");
  });
}

/** Whether a row holds the same kinds of value as an earlier one, in at least one column. */
export function sameShape(earlier: string[], cells: string[]): boolean {
  const kinds = cells.map(kindOf);
  if (cells.length !== earlier.length) return false;
  if (!kinds.some(Boolean)) return !earlier.some(isValue);
  if (kinds.every((kind) => kind === null || kind === "placeholder")) return true;
  if (kinds.some(isPrice) && earlier.map(kindOf).some(isPrice)) return true;
  return kinds.some((kind, column) => {
    const other = kindOf(earlier[column] ?? "");
    return kind !== null && (kind === other || other === "placeholder");
  });
}
