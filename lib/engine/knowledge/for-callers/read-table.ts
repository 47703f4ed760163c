import { required } from "@/lib/base/invariant";
import type { TableBlock, TableRow } from "@/lib/engine/knowledge/block";
import type { Section } from "@/lib/engine/knowledge/sections";
import { withoutStruck } from "@/lib/engine/knowledge/struck";
import type { Reason, Row, Table } from "@/lib/engine/knowledge/table";
import { rowReader } from "@/lib/engine/knowledge/table-facts";
import { holdsAll } from "@/lib/engine/knowledge/words";
import { withoutAsides } from "./asides";
import type { Chosen } from "./place-choices";
import { guessesFor, mayNameAKindOfPrice, privateAmong } from "./price-labels";
import { differIn, questionAbout, readColumns } from "./read-columns";
import { rivalRows } from "./rival-rows";
import { subjectOf } from "./row-names";
import { groupOf, type Sheet } from "./sheet";

/** A longer table lists things, and not kinds of price. */
const MAX_GUESSED_ROWS = 2_000;
const NO_PRICE = /^[-–—]*$/;

const range = (from: number, to: number): number[] =>
  Array.from({ length: Math.max(0, to - from) }, (_, index) => from + index);

/** A table may have its things across the top, and rows such as "Our cost" and "Retail price". */
function guessedRows(sheet: Sheet): (Reason | null)[] {
  const hasPrices = sheet.kinds.some((kind) => kind === "amount" || kind === "number");
  if (!hasPrices || sheet.rows.length > MAX_GUESSED_ROWS) return [];
  const subjects = sheet.rows.map(({ cells }) => subjectOf(cells, sheet.naming));
  if (!sheet.rowNames().some(mayNameAKindOfPrice)) return [];
  return guessesFor(sheet.rowNames(), false).map(({ guess, thing }, row) => {
    const namesOnlyAPrice =
      thing === "" || subjects[row] !== sheet.rowNames()[row] || /\b(?:price|cost)\b/i.test(subjects[row] ?? "");
    return guess && namesOnlyAPrice ? (guess === "undercut" ? "old" : guess) : null;
  });
}

/** The table as it is shown to a person, and each of its groups with only what is for callers. */
export function readTable(
  document: string,
  sheet: Sheet,
  chosen: Chosen,
  isPrivateSection: (section: Section) => boolean,
): { table: Table; blocks: Map<TableBlock, TableBlock> } {
  const { columns, questions, rivals } = readColumns(sheet, chosen.columns);
  const guesses = guessedRows(sheet);
  const written = (at: number): string[] => {
    const [cells = [], corrected] = [sheet.rows[at]?.cells, chosen.cells.get(at)];
    return corrected ? columns.map((_, column) => corrected.get(column) ?? cells[column] ?? "") : cells;
  };

  const isPrivate = privateAmong(sheet.rows.slice(0, MAX_GUESSED_ROWS).flatMap(({ cells }) => cells));
  const priceAt = columns.findIndex(({ forCallers }, at) => forCallers && sheet.kinds[at] === "amount");
  const partsOf = (cell: string, column: number): ReturnType<typeof withoutAsides> =>
    withoutAsides(cell, priceAt >= 0 && column !== priceAt);

  const hasPrivateRows = sheet.groups.some(({ section }) => isPrivateSection(section));
  function guessAt(at: number): Reason | null {
    const name = subjectOf(written(at), sheet.naming);
    if (hasPrivateRows && isPrivateSection(required(groupOf(sheet, at), "the row's group").section)) return "internal";
    if (written(at).some((cell, column) => columns[column]?.forCallers && isPrivate(cell))) return "internal";
    return name !== "" && withoutStruck(name) === "" ? "old" : (guesses[at] ?? null);
  }

  const rowCount = sheet.rows.length;
  const open = range(0, rowCount > MAX_GUESSED_ROWS ? 0 : rowCount).filter((at) => chosen.rows.get(at) ?? !guessAt(at));
  const alike = rivalRows(sheet, open, written);
  const asked = alike.filter((rows) => !rows.some((at) => chosen.rows.get(at)));
  const [inQuestion, hasRivals] = [new Set(asked.flat()), new Set(alike.flat())];

  function statusOf(at: number): Pick<Row, "forCallers" | "why"> {
    const choice = chosen.rows.get(at) ?? (hasRivals.has(at) && !inQuestion.has(at) ? false : undefined);
    const why = choice === undefined ? guessAt(at) : "chosen";
    return { forCallers: choice ?? !why, why };
  }

  function forCallers(at: number): TableRow {
    const [row, all] = [sheet.rows[at] as TableRow, written(at)];
    const unsettled: number[] = [];
    const cells = all.map((cell, column) => {
      const { forCallers, why, guess, replacedBy } = columns[column] as (typeof columns)[number];
      const isTheLatest = why === "old" && replacedBy.every((other) => NO_PRICE.test(all[other] ?? ""));
      // An old price with no new one may be unchanged, or withdrawn.
      if ((isTheLatest && guess === "old") || (inQuestion.has(at) && sheet.kinds[column] === "amount"))
        unsettled.push(column);
      if (sheet.naming.includes(column)) return forCallers ? withoutStruck(cell) : "";
      return forCallers || isTheLatest ? partsOf(cell, column).text : "";
    });
    unsettled.push(...rivals.filter((group) => differIn(cells, group)).flat());
    const shown = cells.every((cell, column) => cell === row.cells[column]) ? row : { cells, place: row.place };
    return unsettled.length > 0 ? { ...shown, unsettled } : shown;
  }

  const blockOf = (rows: TableRow[]): TableBlock => ({
    type: "table",
    columns: sheet.headings,
    naming: sheet.naming,
    rows,
  });

  function rowAt(at: number): Row {
    const [status, { cells, place }] = [statusOf(at), sheet.rows[at] as TableRow];
    const headings = groupOf(sheet, at)?.section.headings ?? [];
    const facts = status.forCallers ? rowReader(document, blockOf([]), headings)(forCallers(at)) : [];
    return {
      name: sheet.rowNames()[at] ?? "",
      place,
      ...status,
      cells: columns.map((_, column) => ({
        text: cells[column] ?? "",
        corrected: chosen.cells.get(at)?.get(column) ?? null,
        leftOut: sheet.naming.includes(column) ? [] : partsOf(written(at)[column] ?? "", column).asides,
        facts: facts[column] ?? [],
      })),
    };
  }

  return {
    table: {
      heading: sheet.heading,
      columns: columns.map(({ guess, replacedBy, ...column }) => column),
      questions: [
        ...questions,
        ...asked.map((rows) => questionAbout({ rows: rows.map((at) => sheet.rowNames()[at] ?? "") })),
      ],
      rowCount,
      rows: (from = 0, to = rowCount) => range(Math.max(0, from), Math.min(to, rowCount)).map(rowAt),
      rowsWith: (words) => range(0, rowCount).filter((at) => holdsAll(written(at).join(" "), words)),
    },
    blocks: new Map(
      sheet.groups.map(({ block, start }) => {
        const shown = range(start, start + block.rows.length).filter((at) => statusOf(at).forCallers);
        return [block, blockOf(shown.map(forCallers))];
      }),
    ),
  };
}
