import { InputError } from "@/lib/base/input-error";
import { LIMITS } from "@/lib/base/limits";
import { formatNumber } from "@/lib/base/wording";
import { findValues } from "@/lib/engine/values/find-values";

/** What stands in a price column in place of a price. */
const PLACEHOLDER =
  /^(?:[-–—?✓✔]+|n\/?a|none|free|no charge|included|closed|varies|yes|no|tb[acd]|poa|#[a-z/0]+[!?]?|(?:call|ask)(?: us| for .*)?|(?:see|depends|varies|contact us|not (?:available|offered|covered))\b.*|.*\b(?:on request|by appointment)|(?:by )?quote)$/i;

/** The kind of value that a cell is, "placeholder" for "n/a" and the like, or null for words. */
export function kindOf(written: string): string | null {
  const cell = written.replaceAll("~~", "");
  if (PLACEHOLDER.test(cell)) return "placeholder";
  if (!/\p{Nd}/u.test(cell)) return null;
  if (/^[\d.,]+E[+-]\d\d$/.test(cell)) return "number";
  const values = findValues(cell.slice(0, 200).normalize("NFKC"));
  if (values.some(({ kind, start }) => kind === "amount" && start < 12)) return "amount";
  const covered = values.reduce((length, value) => length + value.text.length, 0);
  return covered > cell.length / 2 ? (values[0]?.kind ?? null) : null;
}

export const isValue = (cell: string): boolean => kindOf(cell) !== null;

export const filled = (cells: string[]): string[] => cells.filter(Boolean);

/** One line of text. A semicolon keeps numbers on two lines from reading as one. */
export function oneLine(text: string): string {
  return text
    .replace(/[\u00ad\u200b\ufeff]|(?!\s)\p{Cc}/gu, "")
    .split(/[\r\n]/)
    .map((line) => line.replace(/\s+/g, " ").trim())
    .filter(Boolean)
    .join("\n")
    .replace(/(?<=\d)\n(?=\d)/g, "; ")
    .replaceAll("\n", " ");
}

/** A stored number, written so that 1.249 cannot be taken for a European thousand. */
export function numberText(number: number): string {
  return String(Number(number.toPrecision(15))).replace(/^-?[1-9]\d{0,2}\.\d{3}$/, "$&0");
}

export function refuseManyCells(count: number, file: string, place: string): void {
  if (count <= LIMITS.tableCells) return;
  const limit = formatNumber(LIMITS.tableCells);
  throw new InputError(file, place, `the tables hold more than the limit of ${limit} cells. Split the file up.`);
}
