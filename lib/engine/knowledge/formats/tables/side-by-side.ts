import type { TableBlock } from "@/lib/engine/knowledge/block";
import { filled, isValue } from "./cells";

type Column = { index: number; heading: string; holds: "nothing" | "words" | "values" };

const SAMPLED_CELLS = 10;

function columnsOf({ columns, rows }: TableBlock): Column[] {
  const samples: string[][] = columns.map(() => []);
  for (const { cells } of rows) {
    for (const [index, cell] of cells.entries()) {
      samples[index] ??= [];
      if (cell && samples[index].length < SAMPLED_CELLS) samples[index].push(cell);
    }
  }
  return samples.map((sample, index) => {
    const heading = columns[index] ?? "";
    if (sample.length === 0) return { index, heading, holds: heading ? "words" : "nothing" };
    return { index, heading, holds: sample.filter(isValue).length * 2 >= sample.length ? "values" : "words" };
  });
}

/** A second list begins with words, after values, and is set off by an empty column or repeats the first heading. */
function beginsList(column: Column, left: Column[], all: Column[]): boolean {
  const isSetOff = all[column.index - 1]?.holds === "nothing" && !/note|comment|descri/i.test(column.heading);
  const repeats = column.heading === left[0]?.heading && (column.heading !== "" || left.length === 2);
  return (
    column.holds === "words" &&
    (isSetOff || repeats) &&
    left[0]?.holds === "words" &&
    left.some(({ holds }) => holds === "values") &&
    all.some(({ holds, index }) => index > column.index && holds === "values")
  );
}

/** Parts lists that stand side by side, whose prices would all go to the leftmost name, and drops empty columns. */
export function separateTables(table: TableBlock): TableBlock[] {
  const all = columnsOf(table);
  const lists: Column[][] = [];
  for (const column of all.filter(({ holds }) => holds !== "nothing")) {
    const list = lists.at(-1);
    if (list && !beginsList(column, list, all)) list.push(column);
    else lists.push([column]);
  }
  if (lists[0]?.length === all.length) return [table];
  return lists.map((list) => ({
    type: "table",
    columns: table.columns.length > 0 ? list.map(({ heading }) => heading) : [],
    rows: table.rows
      .map((row) => ({ ...row, cells: list.map(({ index }) => row.cells[index] ?? "") }))
      .filter(({ cells }) => filled(cells).length > 0),
  }));
}
