import { type Block, GROUP_LEVEL, type TableBlock, TITLE_LEVEL } from "@/lib/engine/knowledge/block";
import { filled, isValue, oneLine } from "./cells";
import { continuesHeader, looksLikeHeader, sameShape, stackHeaders } from "./headers";
import { inReadingOrder, NEXT_TABLE } from "./panels";
import { type GridLine, type GridRow, type Since, startsTable } from "./starts-table";

const LOOK_AHEAD = 8;

type Reading = {
  blocks: Block[];
  table: TableBlock | null;
  /** What has come since the table's last row. */
  since: Since;
  headerPlace: string;
  /** The table's rows stand in groups, each under a line such as "Brakes". */
  hasGroups: boolean;
  hasTitle: boolean;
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

function addLone(reading: Reading, { cells, place }: GridRow, below: string[][]): void {
  const { table, since } = reading;
  const text = filled(cells)[0] ?? "";
  const [next, ...rest] = below;
  const headsTable = next && (!table || startsTable(table, "text", { cells: next, place }, rest));
  if (table && !headsTable && isTitle(text)) {
    reading.hasGroups ||= table.rows.length === 0 || filled(cells).length > 1 || /:$|^\P{Ll}{4,}$/u.test(text);
    // Otherwise it is an item with no price, which must not become the heading of the items after it.
    if (!reading.hasGroups && since === "nothing") {
      addRow(reading, { cells, place }, below);
      return;
    }
  }
  const level = headsTable ? TITLE_LEVEL : GROUP_LEVEL;
  const isSubtitle = !table && reading.hasTitle;
  reading.hasTitle ||= headsTable === true && isTitle(text);
  reading.blocks.push(
    next && isTitle(text)
      ? { type: "heading", level: isSubtitle ? GROUP_LEVEL : level, text, place }
      : { type: "item", text, place },
  );
  reading.since = "text";
}

function addRow(reading: Reading, row: GridRow, below: string[][]): void {
  const { cells } = row;
  let { table } = reading;
  const last = table?.rows.at(-1)?.cells ?? [];
  // Opening hours a row below the prices are no more prices.
  const isOtherList =
    reading.since === "gap" &&
    last.length === cells.length &&
    [last, cells].every((row) => row.some(isValue)) &&
    ![cells, ...below].some((row) => sameShape(last, row));
  if (!table || reading.since === "text" || isOtherList) {
    const earlier = table?.rows.findLast((row) => row.cells.some(isValue)) ?? table?.rows.at(-1);
    const sample = [cells, ...below].find((row) => row.length === cells.length && row.some(isValue)) ?? cells;
    table = open(reading, table && (!earlier || sameShape(earlier.cells, sample)) ? table.columns : []);
  }
  table.rows.push(row);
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
  else if (startsTable(table, since, row, below)) {
    // A header that no row followed was a line of text.
    if (table?.rows.length === 0) table.rows.push({ cells: table.columns.splice(0), place: reading.headerPlace });
    open(reading, cells);
    Object.assign(reading, { since: "nothing", headerPlace: row.place, hasGroups: false });
  } else addRow(reading, row, below);
}

/** A tidy row is not copied, since there may be half a million. */
function onOneLine(line: GridLine): GridLine {
  if (!("cells" in line)) return line;
  const cells = line.cells.map(oneLine);
  return cells.every((cell, column) => cell === line.cells[column]) ? line : { ...line, cells };
}

/** Finds the titles, headers, groups and notes in rows of cells, as people lay them out in a sheet. */
export function gridBlocks(written: GridLine[]): Block[] {
  const lines = inReadingOrder(written.map(onOneLine));
  const rows = lines.flatMap((line) => ("cells" in line && line.cells.some(Boolean) ? [line.cells] : []));
  const reading: Reading = {
    blocks: [],
    table: null,
    since: "nothing",
    headerPlace: "",
    hasGroups: false,
    hasTitle: false,
  };
  let passed = 0;
  for (const line of lines) {
    if (line === NEXT_TABLE)
      Object.assign(reading, { table: null, since: "nothing", hasGroups: false, hasTitle: false });
    else if (!("cells" in line)) {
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
