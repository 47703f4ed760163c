import { isRecord, parseJson } from "@/lib/base/parse-json";
import { type SourceFile, textOf } from "@/lib/base/source-file";
import type { Block } from "@/lib/engine/knowledge/block";
import { readMarkdown } from "@/lib/engine/knowledge/formats/markdown";
import { gridBlocks } from "@/lib/engine/knowledge/formats/tables/grid";
import { BODY_KEY, isLeaf, labelOf, leafText, pathTo, rowOf, TITLE_KEYS } from "./fields";

/** What a file of chunks says to its search index, and not about the business. */
const INDEX_KEY = /^(?:id|kind|version|schema|taxonomy|keywords|aliases|embedding|vector|chunk(?:ing)?_\w+)$/i;
/** Keys that only hold things, and say nothing about them. */
const HOLDER_KEY = /^(?:chunks|sections|metadata|data|items|records|rows|results|documents)$/i;

type Spot = { path: string; level: number; inChunks: boolean };
type Row = { fields: Map<string, string>; place: string };

function* proseBlocks(text: string, { path: place, level }: Spot): Generator<Block> {
  for (const block of readMarkdown(text)) {
    if (block.type === "table") yield { ...block, rows: block.rows.map((row) => ({ ...row, place })) };
    else yield block.type === "heading" ? { ...block, level: level + block.level, place } : { ...block, place };
  }
}

/** Neighbouring records with the same keys share a table. */
function tablesOf(rows: Row[]): Block[] {
  const tables: Block[] = [];
  for (const { fields, place } of rows) {
    let table = tables.at(-1);
    if (
      table?.type !== "table" ||
      table.columns.length !== fields.size ||
      !table.columns.every((key) => fields.has(key))
    ) {
      table = { type: "table", columns: [...fields.keys()], rows: [] };
      tables.push(table);
    }
    table.rows.push({ cells: table.columns.map((key) => fields.get(key) ?? ""), place });
  }
  return tables;
}

/** `{"Oil change": {"sedan": 49}, "Alignment": {"sedan": 89}}` is a table whose keys name the rows. */
function keyedRows(record: Record<string, unknown>, path: string): Row[] | null {
  const rows: Row[] = [];
  for (const [key, value] of Object.entries(record)) {
    const fields = rowOf(value);
    if (!fields || (rows[0] && ![...fields.keys()].some((label) => rows[0]?.fields.has(label)))) return null;
    rows.push({ fields: new Map([["", labelOf(key)], ...fields]), place: pathTo(path, key) });
  }
  return rows.length > 1 ? rows : null;
}

function* listBlocks(list: unknown[], spot: Spot): Generator<Block> {
  const place = (index: number): string => pathTo(spot.path, index);
  if (list.every((row) => Array.isArray(row) && isLeaf(row))) {
    yield* gridBlocks((list as unknown[][]).map((row, index) => ({ cells: row.map(leafText), place: place(index) })));
    return;
  }
  const rows = list.map((item, index) => ({ item, fields: rowOf(item), place: place(index) }));
  yield* tablesOf(rows.flatMap(({ fields, place }) => (fields ? [{ fields, place }] : [])));
  for (const { item, fields, place } of rows) if (!fields) yield* blocksOf(item, { ...spot, path: place });
}

function* recordBlocks(record: Record<string, unknown>, outer: Spot): Generator<Block> {
  const inChunks = outer.inChunks || Array.isArray(record.chunks);
  const entries = Object.entries(record).filter(([key]) => !(inChunks && INDEX_KEY.test(key)));
  const [title] = TITLE_KEYS.flatMap((name) =>
    entries.filter(([key, value]) => key.toLowerCase() === name && typeof value === "string" && value.trim() !== ""),
  );
  if (title)
    yield { type: "heading", level: outer.level, text: leafText(title[1]), place: pathTo(outer.path, title[0]) };
  const level = outer.level + (title ? 1 : 0);
  const isLine = ([, value]: [string, unknown]): boolean => isLeaf(value) && !Array.isArray(value);
  // A record's own fields come first, or they would fall under the heading of something nested in it.
  for (const entry of [...entries.filter(isLine), ...entries.filter((other) => !isLine(other))]) {
    const [key, value] = entry;
    const spot = { path: pathTo(outer.path, key), level, inChunks };
    if (entry === title || value === null || value === "") continue;
    if (HOLDER_KEY.test(key) || BODY_KEY.test(key)) yield* blocksOf(value, spot);
    else if (isLine(entry) && !String(value).trim().includes("\n")) {
      yield { type: "item", text: `${labelOf(key)}: ${leafText(value)}`, place: spot.path };
    } else {
      yield { type: "heading", level, text: labelOf(key), place: spot.path };
      yield* blocksOf(value, { ...spot, level: level + 1 });
    }
  }
}

function blocksOf(value: unknown, spot: Spot): Iterable<Block> {
  if (Array.isArray(value)) return listBlocks(value, spot);
  if (!isRecord(value)) return proseBlocks(typeof value === "string" ? value : leafText(value), spot);
  const rows = keyedRows(value, spot.path);
  return rows ? tablesOf(rows) : recordBlocks(value, spot);
}

/** Places are JSON paths: `$.services[2]`. */
export function readJson(file: SourceFile): Block[] {
  return [...blocksOf(parseJson(textOf(file), file.name), { path: "$", level: 1, inChunks: false })];
}
