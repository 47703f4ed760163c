import { setImmediate } from "node:timers/promises";
import Papa from "papaparse";
import { maskContacts } from "@/lib/privacy/mask";
import type { Cell, Column, Listing } from "./listing";

/** Without it, Excel reads the file in the system's old encoding. */
const BYTE_ORDER_MARK = "\uFEFF";

const UNITS: Partial<Record<Column["kind"], string>> = { time: " (UTC)", seconds: " (seconds)", dollars: " (USD)" };

/** A formula, or text that a spreadsheet would turn into a number, a date, a time or a truth value. */
const NOT_TEXT = [
  /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/,
  /^(?=.*\d)(?:[\d\s.,:/%()\p{Sc}+-]|e|[ap]m|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)+$/iu,
  /^\s*(?:true|false)\s*$/i,
];

function asText(text: string): string {
  const masked = maskContacts(text);
  return NOT_TEXT.some((pattern) => pattern.test(masked)) ? `'${masked}` : masked;
}

function written(cell: Cell | undefined, { kind }: Column): Cell {
  if (typeof cell !== "string") return cell ?? "";
  return kind === "time" ? cell.slice(0, 19).replace("T", " ") : asText(cell);
}

/** All text is quoted, so that a spreadsheet set to split at semicolons or tabs still finds no cell inside it. */
function lines(rows: Cell[][]): string {
  return `${Papa.unparse(rows, { quotes: (cell: unknown) => typeof cell === "string" })}\r\n`;
}

/** `origin` is the dashboard's address, for each row's link. */
export async function* csvOf({ columns, batches }: Listing, origin: string): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK + lines([[...columns.map(({ heading, kind }) => heading + (UNITS[kind] ?? "")), "Link"]]);
  for await (const rows of batches()) {
    yield lines(
      rows.map(({ cells, href }) => [...columns.map((column, at) => written(cells[at], column)), origin + href]),
    );
    await setImmediate();
  }
}
