import { existsSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Database } from "./database";
import { AUTOMATION, audit } from "./queries/audit";
import { sharingOf } from "./sharing";

/** Where an update leaves a copy of an SQLite database as it was before. */
export const COPIES_FOLDER = "backups";

async function copiesOf(db: Database): Promise<{ name: string; path: string }[]> {
  if (sharingOf(db)) return [];
  const [main] = await db.$queryRaw<{ file: string }[]>`SELECT file FROM pragma_database_list WHERE name = 'main'`;
  const folder = join(dirname(main?.file ?? ""), COPIES_FOLDER);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^before-\w+\.db$/.test(name)) : [];
  return names.map((name) => ({ name, path: join(folder, name) }));
}

/** Ids are never used twice, so with fewer calls up to the copy's last one, one of its calls is gone. */
async function holdsDeletedCalls(db: Database, path: string): Promise<boolean> {
  const { createClient } = await import("@libsql/client/sqlite3");
  const copy = createClient({ url: pathToFileURL(path).href });
  try {
    const [held] = (await copy.execute('SELECT COUNT(*) AS calls, MAX(id) AS last FROM "Call" WHERE NOT simulated'))
      .rows;
    return (
      (await db.call.count({ where: { simulated: false, id: { lte: Number(held?.last) } } })) < Number(held?.calls)
    );
  } finally {
    copy.close();
  }
}

/** A copy has an earlier release's tables, from which this one cannot erase, so it goes whole. */
export async function discardCopies(
  db: Database,
  held: string,
  holds: (path: string) => Promise<boolean> = async () => true,
): Promise<void> {
  for (const { name, path } of await copiesOf(db)) {
    if (!(await holds(path))) continue;
    rmSync(path, { force: true });
    const summary = `Deleted ${COPIES_FOLDER}/${name}, the copy from before an update, since it held ${held}.`;
    await audit(db, { kind: "deletion", by: AUTOMATION, summary });
  }
}

/** Takes deleted words out of the data folder. SQLite overwrites them in its write-ahead log first. */
export async function wipeTraces(db: Database): Promise<void> {
  await discardCopies(db, "a call that was deleted", (path) => holdsDeletedCalls(db, path));
  if (!sharingOf(db)) await db.$queryRaw`PRAGMA wal_checkpoint(TRUNCATE)`;
}
