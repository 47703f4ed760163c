import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "@/lib/base/input-error";
import type { Database, Keys } from "./database";
import { type Migration, readMigrations } from "./drivers/migrate";
import { sealingKey } from "./drivers/sealing-key";
import { rethrowPlainly } from "./drivers/storage-error";

/** `place` names the database for people, without its password. */
export type Opened = { db: Database; place: string; close(): Promise<void> };
export type Store = Opened & Keys & { folder: string };

/** Creates the data folder, for this user alone, and answers with its full path. */
export function dataFolder(path: string): string {
  const folder = resolve(path);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return folder;
  } catch (error) {
    throw new InputError(folder, null, `cannot be used as the data folder (${(error as Error).message}).`);
  }
}

/** Opens the PostgreSQL database at `url`, or with none the folder's SQLite file. It migrates either as needed. */
export async function openStore(
  path: string,
  url = process.env.DATABASE_URL,
  migrations: Migration[] = readMigrations(),
): Promise<Store> {
  const folder = dataFolder(path);
  const opening = url
    ? (await import("./drivers/postgresql/open-postgresql")).openPostgresql(url, migrations)
    : (await import("./drivers/sqlite/open-sqlite")).openSqlite(folder, migrations);
  const opened = await opening.catch(rethrowPlainly);
  try {
    return { ...opened, folder, secret: await sealingKey(opened.db, folder) };
  } catch (error) {
    await opened.close();
    throw error;
  }
}
