import type { Choice } from "@/lib/engine/knowledge/choices";
import { withoutAccents } from "@/lib/engine/knowledge/words";
import { findValues } from "@/lib/engine/values/find-values";
import { sameValue } from "@/lib/engine/values/same-value";
import { BETWEEN_NAMES, subjectOf } from "./row-names";
import { groupOf, type Sheet } from "./sheet";

/** The choices about one table, by position. */
export type Chosen = {
  columns: Map<number, boolean>;
  rows: Map<number, boolean>;
  cells: Map<number, Map<number, string>>;
};

type Spot = { sheet: Sheet; row: number; column: number };

/** Another program writes the same name with other capitals, spaces and dashes. */
export const keyOf = (name: string): string =>
  withoutAccents(name.toLowerCase())
    .replace(/[^\p{L}\d%+<>]+/gu, " ")
    .trim();
const stemOf = (name: string): string => keyOf(name.replace(/\.\w+$/, ""));

/** A choice follows its document into another format, unless the file that it names is still there. */
export function isAbout({ document }: Choice, name: string, all: string[]): boolean {
  return document === name || (!all.includes(document) && stemOf(document) === stemOf(name));
}

/** "$49" in one format is "49.00" in another. */
export function saysTheSame(a: string, b: string): boolean {
  const [ours, theirs] = [findValues(a), findValues(b)];
  const words = (text: string, values: typeof ours): string =>
    keyOf(values.reduce((left, value) => left.replace(value.text, " "), text));
  const agree = ours.every((value, at) => theirs[at] && sameValue(value, theirs[at]));
  return agree && ours.length === theirs.length && words(a, ours) === words(b, theirs);
}

/** Names that differ only in their marks, such as "Price $" and "Price €", are told apart where they can be. */
function columnsNamed({ columns }: Sheet, name: string): number[] {
  return columns.includes(name)
    ? [columns.indexOf(name)]
    : [...columns.keys()].filter((at) => keyOf(columns[at] ?? "") === keyOf(name));
}

/** A row keeps its choices when it gains or loses a namesake. */
function rowFinder(sheet: Sheet): (name: string) => number[] {
  const byKey = new Map<string, number[]>();
  const file = (key: string, row: number): void => void (byKey.get(key)?.push(row) ?? byKey.set(key, [row]));
  for (const [row, name] of sheet.rowNames().entries()) {
    const subject = subjectOf(sheet.rows[row]?.cells ?? [], sheet.naming);
    file(keyOf(name), row);
    if (subject !== name) file(keyOf(subject), row);
  }
  return (name) => {
    const [subject = "", ...details] = name.split(BETWEEN_NAMES).map(keyOf);
    const hasDetails = (row: number): boolean => {
      const own = [...(sheet.rows[row]?.cells ?? []), groupOf(sheet, row)?.section.headings.at(-1) ?? ""].map(keyOf);
      return details.every((detail) => own.includes(detail));
    };
    const found = byKey.get(keyOf(name)) ?? byKey.get(subject)?.filter(hasDetails) ?? [];
    const exact = found.filter((row) => sheet.rowNames()[row] === name);
    return exact.length > 0 ? exact : found;
  };
}

/** "Prices 2026" becomes "Prices 2027", and a sheet becomes a CSV file with no heading. "Spa" is never "Staff spa". */
function mayBeRenamed(from: string, to: string): boolean {
  const [before, after] = [from, to].map((heading) => keyOf(heading.replace(/\d/g, "")));
  return before === after || from === "" || to === "";
}

/** Finds what each choice is about. `placed` are those that were found. */
export function placeChoices(sheets: Sheet[], choices: Choice[]): { chosen: Map<Sheet, Chosen>; placed: Choice[] } {
  const chosen = new Map(
    sheets.map((sheet): [Sheet, Chosen] => [sheet, { columns: new Map(), rows: new Map(), cells: new Map() }]),
  );
  const finders = new Map<Sheet, (name: string) => number[]>();
  const spotsIn = (sheet: Sheet, choice: Choice): Spot[] => {
    const columns = choice.kind === "row" ? [-1] : columnsNamed(sheet, choice.column);
    if (choice.kind === "column") return columns.map((column) => ({ sheet, row: -1, column }));
    if (!finders.has(sheet)) finders.set(sheet, rowFinder(sheet));
    const spots = (finders.get(sheet)?.(choice.row) ?? []).flatMap((row) =>
      columns.map((column) => ({ sheet, row, column })),
    );
    return spots.filter(
      ({ row, column }) => choice.kind === "row" || saysTheSame(sheet.rows[row]?.cells[column] ?? "", choice.was),
    );
  };
  const placed = choices.filter((choice) => {
    const named = sheets.filter(({ heading }) => keyOf(heading) === keyOf(choice.table));
    const tables = named.length > 0 ? named : sheets.filter(({ heading }) => mayBeRenamed(choice.table, heading));
    const spots = tables.flatMap((sheet) => spotsIn(sheet, choice));
    // Leaving out too much shows as a wrong answer. Letting in too much would not show.
    const leavesOut = choice.kind !== "cell" && !choice.forCallers;
    if (spots.length > 1 && !leavesOut && (named.length === 0 || choice.kind === "cell")) return false;
    for (const { sheet, row, column } of spots) {
      const { columns, rows, cells } = chosen.get(sheet) as Chosen;
      if (choice.kind === "column") columns.set(column, choice.forCallers);
      else if (choice.kind === "row") rows.set(row, choice.forCallers);
      else cells.set(row, (cells.get(row) ?? new Map()).set(column, choice.value));
    }
    return spots.length > 0;
  });
  return { chosen, placed };
}
