import type { TableBlock } from "@/lib/engine/knowledge/block";
import { mayNameAKindOfPrice } from "@/lib/engine/knowledge/for-callers/price-labels";
import { filled, isValue } from "./cells";

type Column = { index: number; heading: string; holds: "nothing" | "words" | "values"; lastRow: number };

const SAMPLED_CELLS = 10;

function columnsOf({ columns, rows }: TableBlock): Column[] {
  const samples: string[][] = columns.map(() => []);
  const lastRows: number[] = [];
  for (const [row, { cells }] of rows.entries()) {
    for (const [index, cell] of cells.entries()) {
      if (cell) lastRows[index] = row;
      samples[index] ??= [];
      if (cell && samples[index].length < SAMPLED_CELLS) samples[index].push(cell);
    }
  }
  return samples.map((sample, index) => {
    const column = { index, heading: columns[index] ?? "", lastRow: lastRows[index] ?? -1 };
    if (sample.length === 0) return { ...column, holds: column.heading ? "words" : "nothing" };
    return { ...column, holds: sample.filter(isValue).length * 2 >= sample.length ? "values" : "words" };
  });
}

/** The columns after this one are headed as those after the left list's names, or are a price and end on another row. */
function hasOwnPrices({ index, lastRow }: Column, [, ...left]: Column[], all: Column[]): boolean {
  const [next, ...others] = all.slice(index + 1);
  if (left.every(({ heading }, at) => heading !== "" && heading === all[index + 1 + at]?.heading)) return true;
  return (
    /^(?:price|rate|fee)s?$/i.test(next?.heading ?? "") &&
    next?.lastRow === lastRow &&
    others.every((other) => other.lastRow <= lastRow) &&
    // A cost beside its supplier's name must stay in one table with its price.
    left.every((own) => own.holds === "values" && own.lastRow > lastRow && !mayNameAKindOfPrice(own.heading))
  );
}

/** A second list begins with words, after values, and is set off by an empty column, its heading or its own prices. */
function beginsList(column: Column, left: Column[], all: Column[]): boolean {
  const isSetOff =
    (all[column.index - 1]?.holds === "nothing" || hasOwnPrices(column, left, all)) &&
    !/note|comment|descri/i.test(column.heading);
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
