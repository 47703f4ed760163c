import Papa from "papaparse";
import { InputError } from "@/lib/base/input-error";

/** Commas come last, since they are also found inside numbers and sentences. */
export const DELIMITERS = ["\t", ";", "|", ","];
const SAMPLED = { rows: 200, characters: 200_000 };

/** The one that gives most rows the same width. Papa's own guess is misled by titles and decimal commas. */
function delimiterOf(text: string): string {
  const sample = text.slice(0, SAMPLED.characters);
  const scores = DELIMITERS.map((delimiter) => {
    const rowsOfWidth = new Map<number, number>();
    for (const { length } of Papa.parse<string[]>(sample, { delimiter, preview: SAMPLED.rows }).data) {
      if (length > 1) rowsOfWidth.set(length, (rowsOfWidth.get(length) ?? 0) + 1);
    }
    return Math.max(0, ...rowsOfWidth.values());
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ",";
}

/** The cells of a CSV file, whatever its separator. */
export function csvRows(whole: string, file: string, known?: string): { rows: string[][]; delimiter: string } {
  const written = whole.replace(/\r\n?/g, "\n");
  const declared = /^"?sep=(.)"?\n/i.exec(written);
  const text = written.slice(declared?.[0].length);
  const delimiter = known ?? declared?.[1] ?? delimiterOf(text);
  // People type a space between the separator and a quoted cell.
  const unpadded = text.replace(/([,;|]) +"/g, (all, mark) => (mark === delimiter ? `${mark}"` : all));
  const { data, errors } = Papa.parse<string[]>(unpadded, { delimiter });
  if (errors[0]) {
    const problem = "a quotation mark is not closed, or stands inside a quoted cell without being doubled.";
    throw new InputError(file, `row ${(errors[0].row ?? 0) + 1}`, problem);
  }
  return { rows: data, delimiter };
}
