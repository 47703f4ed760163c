import { TITLE_LEVEL } from "@/lib/engine/knowledge/block";
import { filled, isValue } from "./cells";
import type { GridLine, GridRow } from "./starts-table";

/** The rows from `start` up to `end` hold another table from `column` on. */
type Panel = { start: number; end: number; column: number };

const SAMPLED_ROWS = 12;
/** A larger sheet is one long list, and is spared the search. */
const MAX_CELLS = 100_000;
const MAX_PANELS = 20;
const ASIDE = /note|comment|descri/i;

/** Stands between two tables of which the second is no continuation of the first. */
export const NEXT_TABLE: GridRow = { cells: [], place: "" };

const isMerged = (cells: string[]): boolean => filled(cells).length > 1 && new Set(filled(cells)).size === 1;

/** A name and then a value. */
function isEntry(cells: string[]): boolean {
  const [name = "", ...others] = filled(cells);
  return name !== "" && !isValue(name) && others.some(isValue);
}

/** Whether a list of its own begins at `column`: it is set off by an empty column, or its rows do not follow the left's. */
function beginsTable(rows: string[][], column: number): boolean {
  const sample = rows.filter((cells) => cells[column] && !isMerged(cells)).slice(0, SAMPLED_ROWS);
  const entries = sample.filter((cells) => isEntry(cells.slice(column)));
  if (entries.length === 0 || sample.some((cells) => isValue(cells[column] ?? ""))) return false;
  if (ASIDE.test(sample[0]?.[column] ?? "") || !rows.some((cells) => isEntry(cells.slice(0, column)))) return false;
  const isSetOff = rows.every((cells) => !cells[column - 1] || isMerged(cells));
  const isBesideAHeader = (cells: string[]): boolean =>
    !cells[0] && filled(cells.slice(0, column)).length > 1 && !cells.slice(0, column).some(isValue);
  return isSetOff || isBesideAHeader(entries[0] ?? []);
}

/** Finds a table that stands beside another, whose header and rows would otherwise be read as the other's. */
function findPanel(rows: GridRow[]): Panel | null {
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  if (width < 4 || width * rows.length > MAX_CELLS) return null;
  const all = rows.map(({ cells }) => cells);
  const gaps = [...all.keys()].filter((row) => !all[row]?.some(Boolean));
  const bands = [-1, ...gaps].map((gap, at) => ({ start: gap + 1, end: gaps[at] ?? all.length }));
  for (const [at, { start, end }] of bands.entries()) {
    const band = all.slice(start, end);
    for (let column = 2; column < width - 1; column += 1) {
      if (!beginsTable(band, column)) continue;
      // Both tables go on below an empty row, until one is as wide as the two.
      const crosses = (cells: string[]): boolean => Boolean(cells[column - 1] && cells[column]) && !isMerged(cells);
      const wider = band.some(crosses)
        ? null
        : bands.slice(at + 1).find((next) => all.slice(next.start, next.end).some(crosses));
      return { start, end: wider === null ? end : (wider?.start ?? all.length), column };
    }
  }
  return null;
}

function oneAfterAnother(rows: GridRow[], depth = 0): GridLine[] {
  const panel = depth < MAX_PANELS ? findPanel(rows) : null;
  if (!panel) return rows;
  const { start, end, column } = panel;
  const beside = rows.slice(start, end);
  const left = beside.map((row) => ({ ...row, cells: row.cells.slice(0, column) }));
  const right = beside.map((row) => ({
    ...row,
    cells: isMerged(row.cells) && row.cells[column - 1] ? [] : row.cells.slice(column),
  }));
  // The titles above both tables hold for the right one too, and the left one's own do not.
  const above = rows.slice(0, start + right.findIndex(({ cells }) => cells.some(Boolean)));
  const titles = above.some(({ cells }) => new Set(filled(cells)).size > 1)
    ? []
    : above.flatMap(({ cells, place }) =>
        cells.some(Boolean) && !/[:$€£]/.test(cells.join()) ? { cells: filled(cells).slice(0, 1), place } : [],
      );
  const ending: GridLine = { type: "heading", level: TITLE_LEVEL, text: "", place: "" };
  return [
    ...rows.slice(0, start),
    ...left,
    ending,
    NEXT_TABLE,
    ...titles,
    ...oneAfterAnother(right, depth + 1),
    NEXT_TABLE,
    ...oneAfterAnother(rows.slice(end), depth + 1),
  ];
}

/** Puts tables that stand side by side one after another. */
export function inReadingOrder(lines: GridLine[]): GridLine[] {
  const runs: GridLine[][] = [[]];
  for (const line of lines) {
    if ("cells" in line && line !== NEXT_TABLE) runs.at(-1)?.push(line);
    else runs.push([line], []);
  }
  return runs.flatMap((run, at) => (at % 2 === 0 ? oneAfterAnother(run as GridRow[]) : run));
}
