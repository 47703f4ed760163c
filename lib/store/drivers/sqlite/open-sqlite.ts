import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { log } from "@/lib/base/log";
import type { Database } from "@/lib/store/database";
import { asDatabase, CLIENT_OPTIONS } from "@/lib/store/drivers/client";
import { type Migration, migrate, missingMigrations } from "@/lib/store/drivers/migrate";
import type { Sql } from "@/lib/store/drivers/sql";
import { PrismaClient } from "@/lib/store/generated/client";
import type { Opened } from "@/lib/store/open-store";
import { COPIES_FOLDER } from "@/lib/store/wipe-traces";
import { OneConnectionAdapter } from "./adapter";
import { connectSqlite, databaseFile, lockFolder } from "./connect";
import { FREE_CLAIMS, rowQueue } from "./row-queue";

async function keepCopy(sql: Sql, folder: string, next: Migration): Promise<void> {
  mkdirSync(join(folder, COPIES_FOLDER), { recursive: true, mode: 0o700 });
  const copy = join(folder, COPIES_FOLDER, `before-${next.name}.db`);
  try {
    writeFileSync(`${copy}.part`, "", { mode: 0o600 });
    await sql.query("VACUUM INTO $1", [`${copy}.part`]);
    renameSync(`${copy}.part`, copy);
  } finally {
    rmSync(`${copy}.part`, { force: true });
  }
  log.info("Kept a copy of the database before migrating it.", { copy });
}

async function prepare(folder: string, migrations: Migration[]): Promise<void> {
  const sql = await connectSqlite(folder);
  try {
    const [next] = await missingMigrations(sql, migrations);
    if (next && next !== migrations[0]) await keepCopy(sql, folder, next);
    await migrate(sql, migrations);
    // No other process can hold anything here, so what a killed one left need not be waited out.
    await sql.run(`DELETE FROM "Lease";\n${FREE_CLAIMS};`);
  } finally {
    await sql.close();
  }
}

export function sqliteClient(folder: string): Database {
  const adapter = new OneConnectionAdapter({ url: pathToFileURL(databaseFile(folder)).href });
  return asDatabase(new PrismaClient({ adapter, ...CLIENT_OPTIONS }), rowQueue());
}

/** Opens the folder's database for this process alone. */
export async function openSqlite(folder: string, migrations: Migration[]): Promise<Opened> {
  const unlock = await lockFolder(folder);
  try {
    await prepare(folder, migrations);
  } catch (error) {
    unlock();
    throw error;
  }
  const db = sqliteClient(folder);
  return { db, place: databaseFile(folder), close: () => db.$disconnect().finally(unlock) };
}
