import type { Block, HeadingBlock, TableBlock, TableRow, TextBlock } from "../../block";
import { filled, isValue, oneLine } from "./cells";
import { continuesHeader, looksLikeHeader, sameShape, stackHeaders } from "./headers";

/** A merged cell's text stands in every cell that it covers. `isHeader` is set where the file marks the row as one. */
export type GridRow = TableRow & { isHeader?: boolean };
export type GridLine = GridRow | HeadingBlock | TextBlock;

/** Below any heading of the document around the table. */
const TITLE_LEVEL = 50;
const GROUP_LEVEL = 51;
const LOOK_AHEAD = 8;

type Reading = {
  blocks: Block[];
  table: TableBlock | null;
  /** What has come since the table's last row. */
  since: "nothing" | "gap" | "text";
  /** The table's rows stand in groups, each under a line such as "Brakes". */
  hasGroups: boolean;
};

const isLone = (cells: string[]): boolean => new Set(filled(cells)).size === 1;
const spelling = (cells: string[]): string => filled(cells).join("\n").toLowerCase();
const isTitle = (text: string): boolean =>
  text.length <= 80 && !/[.!]$|: .|[$€£] ?\d|^[*#]/.test(text) && !isValue(text);

function open(reading: Reading, columns: string[]): TableBlock {
  reading.table = { type: "table", columns, rows: [] };
  reading.blocks.push(reading.table);
  return reading.table;
}

function startsTable({ table, since }: Reading, { cells, isHeader }: GridRow, below: string[][]): boolean {
  if (below.length === 0) return false;
  if (isHeader) return true;
  if (!table) return looksLikeHeader(cells, below);
  const last = table.rows.at(-1)?.cells ?? table.columns;
  // "Updated: 4 March" above a header is a small table of its own.
  const isWider = table.rows.length < 5 && filled(cells).length > Math.max(last.length, table.columns.length);
  const outgrows = table.rows.length < 5 && cells.some((cell, at) => cell && !last[at] && !table.columns[at]);
  const repeatsCorner = table.rows.length > 0 && Boolean(cells[0]) && cells[0] === table.columns[0];
  if (isWider || outgrows || repeatsCorner) return looksLikeHeader(cells, below);
  if (since === "nothing" || !looksLikeHeader(cells, below)) return false;
  if (!below.some((row) => row.some(isValue))) return since === "text" && last.some(isValue);
  const width = (row: string[]): number => row.findLastIndex(Boolean);
  const headsValues = (below[0] ?? []).every((cell, column) => !isValue(cell) || cells[column] || column === 0);
  return headsValues && (table.rows.length > 0 || width(cells) !== width(last));
}

function addLone(reading: Reading, { cells, place }: GridRow, below: string[][]): void {
  const { table, since } = reading;
  const text = filled(cells)[0] ?? "";
  const [next, ...rest] = below;
  const headsTable = next && (!table || startsTable({ ...reading, since: "text" }, { cells: next, place }, rest));
  if (table && !headsTable && isTitle(text)) {
    reading.hasGroups ||= table.rows.length === 0 || filled(cells).length > 1 || /:$|^\P{Ll}{4,}$/u.test(text);
    // Otherwise it is an item with no price, which must not become the heading of the items after it.
    if (!reading.hasGroups && since === "nothing") {
      addRow(reading, { cells, place }, below);
      return;
    }
  }
  const level = headsTable ? TITLE_LEVEL : GROUP_LEVEL;
  const isSubtitle = !table && reading.blocks.some((block) => block.type === "heading" && block.level === level);
  reading.blocks.push(
    next && isTitle(text)
      ? { type: "heading", level: isSubtitle ? GROUP_LEVEL : level, text, place }
      : { type: "item", text, place },
  );
  reading.since = "text";
}

function addRow(reading: Reading, { cells, place }: GridRow, below: string[][]): void {
  let { table } = reading;
  if (!table || reading.since === "text") {
    const earlier = table?.rows.findLast((row) => row.cells.some(isValue)) ?? table?.rows.at(-1);
    const sample = [cells, ...below].find((row) => row.length === cells.length && row.some(isValue)) ?? cells;
    table = open(reading, table && (!earlier || sameShape(earlier.cells, sample)) ? table.columns : []);
  }
  table.rows.push({ cells, place });
  reading.since = "nothing";
}

function addCells(reading: Reading, row: GridRow, below: string[][]): void {
  const { table, since } = reading;
  const { cells } = row;
  const awaitsRows = table?.rows.length === 0 && since === "nothing" && below.length > 0;
  if (awaitsRows && cells.findLastIndex(Boolean) > 0 && (row.isHeader || looksLikeHeader(cells, below))) {
    if (continuesHeader(table.columns, cells) && spelling(cells) !== spelling(table.columns)) {
      table.columns = stackHeaders(table.columns, cells);
      return;
    }
  }
  const isUnderColumn = cells.findIndex(Boolean) > Math.max(0, table?.columns.findIndex(Boolean) ?? 0);
  const isCorner = !table && cells.length === 2 && !cells[0] && looksLikeHeader(cells, below);
  if (isLone(cells) && !isCorner && !(table && since === "nothing" && isUnderColumn)) addLone(reading, row, below);
  else if (table && spelling(cells) === spelling(table.columns)) return;
  else if (startsTable(reading, row, below)) {
    // A header that no row followed was a line of text.
    if (table?.rows.length === 0) table.rows.push({ cells: table.columns.splice(0), place: row.place });
    open(reading, cells);
    Object.assign(reading, { since: "nothing", hasGroups: false });
  } else addRow(reading, row, below);
}

/** Finds the titles, headers, groups and notes in rows of cells, as people lay them out in a sheet. */
export function gridBlocks(written: GridLine[]): Block[] {
  const lines = written.map((line) => ("cells" in line ? { ...line, cells: line.cells.map(oneLine) } : line));
  const rows = lines.flatMap((line) => ("cells" in line && line.cells.some(Boolean) ? [line.cells] : []));
  const reading: Reading = { blocks: [], table: null, since: "nothing", hasGroups: false };
  let passed = 0;
  for (const line of lines) {
    if (!("cells" in line)) {
      reading.blocks.push(line);
      reading.since = "text";
    } else if (line.cells.some(Boolean)) {
      passed += 1;
      const below = rows.slice(passed, passed + LOOK_AHEAD).filter((cells) => !isLone(cells) || !cells[0]);
      addCells(reading, line, below.slice(0, 3));
    } else if (reading.since === "nothing") reading.since = "gap";
  }
  return reading.blocks.filter((block) => block.type !== "table" || block.rows.length > 0);
}
