import type { Dialect, Sql } from "@/lib/store/drivers/sql";
import { postgresqlStorage } from "./postgresql-storage";
import { sqliteStorage } from "./sqlite-storage";

export type Column = { name: string; type: "time" | "bytes" | "boolean" | "plain" };

/**
 * What backing up and restoring ask of a database. Tables and columns are read from the database itself, so that a
 * new one cannot be forgotten. Times go in and out as ISO 8601 text.
 */
export type Storage = {
  /** Begins a transaction that sees one moment, and holds up no writer. */
  beginReading: string;
  columns(table: string): Promise<Column[]>;
  pages(table: string, columns: Column[], size: number): AsyncIterable<unknown[][]>;
  timeValue(iso: string): string;
  /** The highest id that the table has handed out, even if that row is gone. */
  lastId(table: string): Promise<number | null>;
  setLastId(table: string, id: number): Promise<void>;
  /** Lets `fill` add rows in any order, with other writers kept out, and checks what they refer to afterwards. */
  inAnyOrder<Value>(fill: () => Promise<Value>): Promise<Value>;
};

const STORAGES: Record<Dialect, (sql: Sql) => Storage> = { sqlite: sqliteStorage, postgresql: postgresqlStorage };

export const storageOf = (sql: Sql): Storage => STORAGES[sql.dialect](sql);
