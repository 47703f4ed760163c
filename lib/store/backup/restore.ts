import { InputError } from "@/lib/base/input-error";
import {
  type Applied,
  appliedMigrations,
  MIGRATIONS_TABLE,
  migrate,
  readMigrations,
  requireKnown,
} from "@/lib/store/drivers/migrate";
import { connectPostgresql } from "@/lib/store/drivers/postgresql/connect";
import { findKey, fingerprintOf } from "@/lib/store/drivers/sealing-key";
import { quoted, type Sql } from "@/lib/store/drivers/sql";
import { connectSqlite, lockFolder } from "@/lib/store/drivers/sqlite/connect";
import { rethrowPlainly, StorageError } from "@/lib/store/drivers/storage-error";
import { dataFolder } from "@/lib/store/open-store";
import type { Copied } from "./back-up";
import { headerSchema, linesOf } from "./backup-file";
import { fillTables } from "./fill-tables";
import { storageOf } from "./storage";

/** `hasKey` says whether the key that sealed the backup's secrets is at hand. */
export type Restored = Copied & { hasKey: boolean };

const KEY_CHECK = "KeyCheck";

async function readHeader(file: string, lines: AsyncGenerator<string>): Promise<Applied[]> {
  try {
    return headerSchema.parse(JSON.parse((await lines.next()).value)).migrations;
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException;
    throw new InputError(file, null, syscall ? `cannot be read (${message}).` : "is not a file from `regraft backup`.");
  }
}

async function requireEmpty(sql: Sql, backup: Applied[]): Promise<void> {
  const refuse = (problem: string): InputError =>
    new InputError(sql.place, null, `${problem} Restore into a new data folder or a new database.`);
  if ((await appliedMigrations(sql)).length > backup.length)
    throw refuse("is set up for newer data than this backup's.");
  for (const table of await sql.tables()) {
    if (table === MIGRATIONS_TABLE || table === KEY_CHECK) continue;
    const rows = await sql.query(`SELECT 1 FROM ${quoted(table)} LIMIT 1`);
    if (rows.length > 0) throw refuse("already holds data, which a restore never replaces.");
  }
}

/** Without the backup's key, the database is left to take the key of the first Regraft that opens it. */
async function keepKeyCheck(sql: Sql, key: Buffer | null): Promise<boolean> {
  await sql.query(`DELETE FROM "${KEY_CHECK}" WHERE fingerprint <> $1`, [key ? fingerprintOf(key) : ""]);
  return (await sql.query(`SELECT 1 FROM "${KEY_CHECK}"`)).length > 0;
}

async function fill(sql: Sql, backup: Applied[], lines: AsyncIterable<string>, key: Buffer | null): Promise<Restored> {
  const rows = await storageOf(sql).inAnyOrder(async () => {
    await requireEmpty(sql, backup);
    await sql.run(`DELETE FROM "${KEY_CHECK}"`);
    return fillTables(sql, lines);
  });
  return { place: sql.place, rows, hasKey: await keepKeyCheck(sql, key) };
}

/** Restores all of a backup or none of it, into either database. An older backup is migrated at the next start. */
export async function restore(
  file: string,
  path: string,
  url?: string,
  migrations = readMigrations(),
): Promise<Restored> {
  const lines = linesOf(file);
  const backup = await readHeader(file, lines);
  let unlock: (() => void) | undefined;
  let sql: Sql | undefined;
  try {
    requireKnown(file, backup, migrations);
    const folder = dataFolder(path);
    const key = findKey(folder);
    unlock = url ? undefined : await lockFolder(folder);
    const target = await (url ? connectPostgresql(url) : connectSqlite(folder));
    sql = target;
    await requireEmpty(target, backup);
    await migrate(target, migrations.slice(0, backup.length)).catch(rethrowPlainly);
    return await target.alone(() => fill(target, backup, lines, key)).catch(rethrowPlainly);
  } catch (error) {
    if (error instanceof InputError || error instanceof StorageError) throw error;
    throw new InputError(file, null, `cannot be restored (${(error as Error).message}). None of it was kept.`);
  } finally {
    await lines.return(null);
    await sql?.close();
    unlock?.();
  }
}
