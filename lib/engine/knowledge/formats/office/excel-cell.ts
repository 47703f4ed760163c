import type { CellValue } from "hucre";
import { format, getFormatDateInfo, getFormatInfo } from "numfmt";
import { numberText } from "@/lib/engine/knowledge/formats/tables/cells";

const DAY = 86_400_000;
/** Days from Excel's first day to 1970. Before March 1900 it is one less, as Excel counts a leap day that never was. */
const EPOCH = 25_569;

function dateText(date: Date, pattern: string, is1904: boolean): string {
  const days = date.getTime() / DAY + EPOCH;
  const { year, month, day, hours, clockType } = getFormatDateInfo(pattern);
  const clock = clockType === 12 ? "h:mm AM/PM" : "hh:mm";
  if (year || month || day) {
    // Spelled so that the day cannot be taken for the month.
    const calendar = year && month && day ? "yyyy-mm-dd" : month && day ? "d mmmm" : null;
    return format(calendar ? `${calendar}${hours && days % 1 ? ` ${clock}` : ""}` : pattern, days);
  }
  const elapsed = days - (is1904 ? 1462 : days < 61 ? 1 : 0);
  const isDuration = !hours || /\[[hms]+\]/i.test(pattern);
  return isDuration ? `${Number((elapsed * 1440).toFixed(2))} minutes` : format(clock, days - Math.floor(days));
}

/** The cell as Excel shows it: 0.15 in a percent format is "15%", and 49 in a currency format is "$49.00". */
export function cellText(value: CellValue, pattern: string | undefined, is1904: boolean): string {
  if (value === null) return "";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (value instanceof Date) return dateText(value, pattern ?? "yyyy-mm-dd", is1904);
  if (typeof value === "string") return value;
  const isPlain =
    !pattern || ["error", "text", "scientific"].includes(getFormatInfo(pattern).type) || /^general$/i.test(pattern);
  return isPlain ? numberText(value) : format(pattern, value, { throws: false });
}
