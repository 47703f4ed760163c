import type { Database } from "../database";
import { sharingOf } from "../sharing";

/** SQLite overwrites deleted words in its write-ahead log first. Until that is emptied, both files still hold them. */
export async function wipeLog(db: Database): Promise<void> {
  if (!sharingOf(db)) await db.$queryRaw`PRAGMA wal_checkpoint(TRUNCATE)`;
}
