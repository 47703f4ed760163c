import { quoted, type Sql } from "@/lib/store/drivers/sql";
import type { Copied } from "./back-up";
import { headingSchema } from "./backup-file";
import { type Column, storageOf } from "./storage";

/** Well below the number of parameters that either database takes in one statement. */
const BATCH_VALUES = 4_000;
const BATCH_CHARACTERS = 4_000_000;

type Filler = { add(line: string): Promise<void>; flush(): Promise<void> };

async function openTable(sql: Sql, heading: unknown, rows: Copied["rows"]): Promise<Filler> {
  const storage = storageOf(sql);
  const { table, columns, lastId } = headingSchema.parse(heading);
  const types = new Map((await storage.columns(table)).map(({ name, type }) => [name, type]));
  if (lastId) await storage.setLastId(table, lastId);
  rows[table] = 0;
  let batch: unknown[][] = [];
  let characters = 0;

  function stored(value: unknown, type: Column["type"] | undefined): unknown {
    if (typeof value !== "string") return value;
    if (type === "bytes") return Buffer.from(value, "base64");
    return type === "time" ? storage.timeValue(value) : value;
  }
  async function flush(): Promise<void> {
    if (batch.length === 0) return;
    const places = batch.map((_, row) => `(${columns.map((_, column) => `$${row * columns.length + column + 1}`)})`);
    await sql.query(`INSERT INTO ${quoted(table)} (${columns.map(quoted)}) VALUES ${places}`, batch.flat());
    rows[table] = (rows[table] ?? 0) + batch.length;
    [batch, characters] = [[], 0];
  }
  async function add(line: string): Promise<void> {
    const values: unknown[] = JSON.parse(line);
    batch.push(columns.map((name, index) => stored(values[index], types.get(name))));
    characters += line.length;
    if (batch.length * columns.length >= BATCH_VALUES || characters >= BATCH_CHARACTERS) await flush();
  }
  return { add, flush };
}

/** Inserts the lines that follow a backup's header, and counts each table's rows. */
export async function fillTables(sql: Sql, lines: AsyncIterable<string>): Promise<Copied["rows"]> {
  const rows: Copied["rows"] = {};
  let table: Filler | undefined;
  for await (const line of lines) {
    if (table && line.startsWith("[")) await table.add(line);
    else {
      await table?.flush();
      table = await openTable(sql, JSON.parse(line), rows);
    }
  }
  await table?.flush();
  return rows;
}
