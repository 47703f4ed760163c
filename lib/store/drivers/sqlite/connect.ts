import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createClient, type InValue, LibsqlError } from "@libsql/client/sqlite3";
import { InputError } from "@/lib/base/input-error";
import { inTransaction, type Sql } from "@/lib/store/drivers/sql";

export const databaseFile = (folder: string): string => join(folder, "regraft.db");

/** An open write transaction on a file of its own: the system releases it even when the process is killed. */
export async function lockFolder(folder: string): Promise<() => void> {
  const client = createClient({ url: pathToFileURL(join(folder, "lock")).href });
  try {
    // With no journal it writes nothing, so it works on a full disk too.
    await client.execute("PRAGMA journal_mode = OFF");
    const held = await client.transaction("write");
    return () => held.close();
  } catch (error) {
    if (!(error instanceof LibsqlError && error.code === "SQLITE_BUSY")) throw error;
    const ways = "Stop it, or pass another --data. Several processes need PostgreSQL: set DATABASE_URL.";
    throw new InputError(folder, null, `another Regraft is using this data folder. ${ways}`);
  } finally {
    client.close();
  }
}

/** Only the holder of the folder's lock may write. Others can read meanwhile. */
export async function connectSqlite(folder: string): Promise<Sql> {
  const place = databaseFile(folder);
  appendFileSync(place, "", { mode: 0o600 });
  const client = createClient({ url: pathToFileURL(place).href });
  const sql: Sql = {
    dialect: "sqlite",
    place,
    async run(script) {
      // `executeMultiple` rolls back a transaction that is open at its end, so each statement goes alone.
      for (const statement of script.split(/;\s*$/m)) if (/^\s*\w/m.test(statement)) await client.execute(statement);
    },
    async query<Result>(statement: string, values: unknown[] = []) {
      return (await client.execute(statement.replaceAll(/\$\d+/g, "?"), values as InValue[])).rows as Result[];
    },
    async tables() {
      const own = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name";
      return (await sql.query<{ name: string }>(own)).map(({ name }) => name);
    },
    alone: (work) => inTransaction(sql, "BEGIN IMMEDIATE", work),
    close: async () => client.close(),
  };
  try {
    // With foreign keys on, a migration that rebuilds a table would delete the rows that refer to it.
    await sql.run("PRAGMA busy_timeout = 5000;\nPRAGMA journal_mode = WAL;\nPRAGMA foreign_keys = OFF;");
    return sql;
  } catch (error) {
    client.close();
    throw new InputError(place, null, `cannot be opened (${(error as Error).message}).`);
  }
}
