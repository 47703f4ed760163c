import { existsSync } from "node:fs";
import { missingMigrations, readMigrations } from "./drivers/migrate";
import { connectPostgresql } from "./drivers/postgresql/connect";
import { openPostgresql } from "./drivers/postgresql/open-postgresql";
import { connectSqlite, databaseFile } from "./drivers/sqlite/connect";
import { sqliteClient } from "./drivers/sqlite/open-sqlite";
import type { Opened } from "./open-store";

/** Opens the database to be read, beside a running server. Null when the next start has yet to make or migrate it. */
export async function inspectStore(folder: string, url = process.env.DATABASE_URL): Promise<Opened | null> {
  if (!url && !existsSync(databaseFile(folder))) return null;
  const migrations = readMigrations();
  const sql = await (url ? connectPostgresql(url) : connectSqlite(folder));
  if ((await missingMigrations(sql, migrations).finally(sql.close)).length > 0) return null;
  if (url) return openPostgresql(url, migrations);
  const db = sqliteClient(folder);
  return { db, place: sql.place, close: () => db.$disconnect() };
}
