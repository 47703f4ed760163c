import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Client } from "@libsql/client";
import { InputError } from "@/lib/input/input-error";
import { PACKAGE_ROOT } from "@/lib/server/package-root";

const MIGRATIONS = join(PACKAGE_ROOT, "prisma/migrations");

/** Applies each missing migration in a transaction of its own. SQLite's `user_version` counts those applied. */
export async function migrate(client: Client, folder: string): Promise<void> {
  const names = readdirSync(MIGRATIONS, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort();
  const applied = Number((await client.execute("PRAGMA user_version")).rows[0]?.user_version);
  if (applied > names.length) {
    throw new InputError(folder, null, "this data was written by a newer Regraft. Update Regraft to open it.");
  }
  for (const [index, name] of names.entries()) {
    if (index < applied) continue;
    const sql = readFileSync(join(MIGRATIONS, name, "migration.sql"), "utf8");
    // With foreign keys on, a migration that rebuilds a table would delete the rows that refer to it.
    await client.executeMultiple(
      `PRAGMA foreign_keys = OFF; BEGIN; ${sql}\nPRAGMA user_version = ${index + 1}; COMMIT;`,
    );
  }
}
