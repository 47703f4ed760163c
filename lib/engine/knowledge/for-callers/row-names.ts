import { groupedBy } from "@/lib/base/grouped-by";
import type { TableRow } from "@/lib/engine/knowledge/block";
import { kindOf } from "@/lib/engine/knowledge/formats/tables/cells";
import { namingField } from "@/lib/engine/knowledge/records";
import { findValues } from "@/lib/engine/values/find-values";

export const SAMPLED_ROWS = 200;
export const BETWEEN_NAMES = " / ";

const DITTO = /^(?:["″”〃]|ditto|)$/i;
const CODE = /\b(?:id|sku|code)\b/i;
const ASIDE = /\b(?:id|sku|code|notes?|comments?|category|department|includes)\b/i;

function isWorded(cell: string): boolean {
  return (
    /\p{L}{2}/u.test(cell) &&
    findValues(cell).reduce((length, value) => length + value.text.length, 0) <= cell.length / 2
  );
}

/**
 * Repeats a name that is written only on its group's first row. A blank means "ditto" only when a later cell tells the
 * rows apart, and the column has a name in its first row: one that is centred on its group does not.
 */
export function withGroupNames(rows: TableRow[], columns: string[]): TableRow[] {
  const first = rows[0]?.cells ?? [];
  const isCode = (column: number): boolean => CODE.test(columns[column] ?? "");
  const holdsNames = first.map((cell, column) => !isCode(column) && isWorded(cell));
  let above = first;
  return rows.map((row) => {
    const own = row.cells.findIndex((cell, column) => !DITTO.test(cell) && !isCode(column));
    const repeats = (column: number): boolean => column < own && holdsNames[column] === true;
    const isDitto =
      row.cells.some((_, column) => repeats(column)) &&
      kindOf(row.cells[own] ?? "") !== "amount" &&
      row.cells.findLastIndex(Boolean) > own;
    above = isDitto ? row.cells.map((cell, column) => (repeats(column) ? (above[column] ?? "") : cell)) : row.cells;
    return isDitto ? { cells: above, place: row.place } : row;
  });
}

/**
 * The columns that name each row: one headed "Service" or the like, else the first of words. Where that one only
 * gathers rows which the next names one by one, it is both.
 */
export function namingColumns(rows: TableRow[], columns: string[]): number[] {
  const sample = rows.slice(0, SAMPLED_ROWS);
  const worded = (sample[0]?.cells ?? []).flatMap((_, index) => {
    const texts = sample.map(({ cells }) => cells[index] ?? "").filter(isWorded);
    const label = columns[index] ?? "";
    const different = new Set(texts).size;
    return texts.length > sample.length / 2 && !ASIDE.test(label)
      ? [{ index, label, text: texts[0] ?? "", different }]
      : [];
  });
  const [named, [first, second]] = [namingField(worded), worded];
  if (named || !first) return [named?.index ?? 0];
  const gathers =
    first.different < sample.length && second?.index === first.index + 1 && second.different === sample.length;
  return gathers ? [first.index, second.index] : [first.index];
}

export const subjectOf = (cells: string[], naming: number[]): string =>
  naming.length === 1
    ? (cells[naming[0] ?? 0] ?? "")
    : naming
        .map((column) => cells[column] ?? "")
        .join(" ")
        .trim();

/** Numbers the names that repeat: "Price", "Price (2)". */
export function numbered(names: string[]): string[] {
  const seen = new Map<string, number>();
  return names.map((name) => {
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return seen.get(name) === 1 ? name : `${name} (${seen.get(name)})`;
  });
}

/** Adds to each name that repeats what tells its row from the others. `details` gives what may do so, best first. */
export function toldApart(subjects: string[], details: (row: number) => string[]): string[] {
  const names = [...subjects];
  for (const namesakes of groupedBy([...subjects.keys()], (row) => subjects[row] ?? "").values()) {
    if (namesakes.length === 1) continue;
    const all = namesakes.map(details);
    const counts = (all[0] ?? []).map((_, at) => new Set(all.map((each) => each[at])).size);
    const telling = counts.includes(all.length)
      ? [counts.indexOf(all.length)]
      : [...counts.keys()].filter((at) => counts[at] !== 1);
    for (const [index, row] of namesakes.entries())
      names[row] = [subjects[row], ...telling.map((at) => all[index]?.[at])].filter(Boolean).join(BETWEEN_NAMES);
  }
  return names;
}
