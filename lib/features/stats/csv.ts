import { setImmediate } from "node:timers/promises";
import Papa from "papaparse";
import { maskContacts } from "@/lib/base/privacy/mask";
import type { Cell, Column, Listing } from "./listing";

/** Without it, Excel reads the file in the system's old encoding. */
const BYTE_ORDER_MARK = "\uFEFF";

const UNITS: Partial<Record<Column["kind"], string>> = { time: " (UTC)", seconds: " (seconds)", dollars: " (USD)" };

const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/;
const NUMBER_WORDS = /(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*|[ap]m|[et]/gi;

/** Whether a spreadsheet would turn it into a number, a date, a time or a truth value. */
function readsAsValue(text: string): boolean {
  const rest = text.replace(NUMBER_WORDS, "");
  return (/\d/.test(rest) && /^[\d\s.,:/%()\p{Sc}+-]+$/u.test(rest)) || /^(?:true|false)$/i.test(text.trim());
}

function asText(text: string): string {
  const masked = maskContacts(text);
  return FORMULA.test(masked) || readsAsValue(masked) ? `'${masked}` : masked;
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
