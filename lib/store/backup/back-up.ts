import { existsSync } from "node:fs";
import type { z } from "zod";
import { InputError } from "@/lib/base/input-error";
import { appliedMigrations, MIGRATIONS_TABLE } from "@/lib/store/drivers/migrate";
import { connectPostgresql } from "@/lib/store/drivers/postgresql/connect";
import { inTransaction, type Sql } from "@/lib/store/drivers/sql";
import { connectSqlite, databaseFile } from "@/lib/store/drivers/sqlite/connect";
import { rethrowPlainly } from "@/lib/store/drivers/storage-error";
import { type headerSchema, type headingSchema, writeBackupFile } from "./backup-file";
import { type Column, storageOf } from "./storage";

const PAGE_ROWS = 500;
/** A row may hold a whole document. */
const PAGE_ROWS_WITH_BYTES = 4;

/** How many rows each table of the database at `place` gave or took. */
export type Copied = { place: string; rows: Record<string, number> };

const line = (value: unknown): string => `${JSON.stringify(value)}\n`;
const nothingIn = (place: string): InputError =>
  new InputError(place, null, "holds no data of Regraft's. Check --data and DATABASE_URL.");

function portable(value: unknown, { type }: Column): unknown {
  if (value === null) return null;
  if (type === "bytes") return Buffer.from(value as Uint8Array).toString("base64");
  return type === "boolean" ? Boolean(value) : value;
}

async function* contents(sql: Sql, rows: Copied["rows"]): AsyncGenerator<string> {
  const storage = storageOf(sql);
  const migrations = (await appliedMigrations(sql)).map(({ name, checksum }) => ({ name, checksum }));
  if (migrations.length === 0) throw nothingIn(sql.place);
  yield line({ format: "regraft backup", at: new Date().toISOString(), migrations } satisfies z.infer<
    typeof headerSchema
  >);
  for (const table of await sql.tables()) {
    if (table === MIGRATIONS_TABLE) continue;
    const columns = await storage.columns(table);
    const heading = { table, columns: columns.map(({ name }) => name), lastId: await storage.lastId(table) };
    yield line(heading satisfies z.infer<typeof headingSchema>);
    const size = columns.some(({ type }) => type === "bytes") ? PAGE_ROWS_WITH_BYTES : PAGE_ROWS;
    for await (const page of storage.pages(table, columns, size)) {
      rows[table] = (rows[table] ?? 0) + page.length;
      yield page.map((row) => line(columns.map((column, index) => portable(row[index], column)))).join("");
    }
  }
}

/** Writes the whole database as it was at one moment. Regraft may go on running meanwhile. */
export async function backUp(file: string, folder: string, url?: string): Promise<Copied> {
  if (!url && !existsSync(databaseFile(folder))) throw nothingIn(folder);
  const sql = await (url ? connectPostgresql(url) : connectSqlite(folder));
  const rows: Copied["rows"] = {};
  try {
    const write = (): Promise<void> => writeBackupFile(file, contents(sql, rows));
    await inTransaction(sql, storageOf(sql).beginReading, write).catch(rethrowPlainly);
    return { place: sql.place, rows };
  } finally {
    await sql.close();
  }
}
