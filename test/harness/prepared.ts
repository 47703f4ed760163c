import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";
import { connectSqlite } from "@/lib/store/drivers/sqlite/connect";
import { hashOf } from "@/lib/store/hash";

/** What a new store holds already. */
const OWN_TABLES = ["_migrations", "KeyCheck", "Settings"];

/**
 * Fills an empty SQLite store as `build` does. Only the first test of a run with this `recipe` builds, and the others
 * copy its rows.
 */
export async function prepare({ db, folder, url }, recipe, build) {
  if (url || (await db.agent.count()) > 0) return build();
  const file = join(inject("preparedFolder"), `${hashOf(recipe)}.db`);
  const isReady = existsSync(file);
  if (!isReady) await build();
  const sql = await connectSqlite(folder);
  if (isReady) {
    await sql.query("ATTACH $1 AS prepared", [file]);
    const tables = (await sql.tables()).filter((table) => !OWN_TABLES.includes(table));
    await sql.run(
      [
        "BEGIN",
        ...tables.map((table) => `INSERT INTO main."${table}" SELECT * FROM prepared."${table}"`),
        "COMMIT;",
      ].join(";\n"),
    );
  } else {
    await sql.query("VACUUM INTO $1", [join(folder, "prepared.db")]);
    renameSync(join(folder, "prepared.db"), file);
  }
  await sql.close();
}
