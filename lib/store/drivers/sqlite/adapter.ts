import { fileURLToPath } from "node:url";
import type { Client, Config } from "@libsql/client";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import Sqlite from "libsql";
import { inTransaction } from "@/lib/store/drivers/sql";
import { statementRunner } from "./statements";

/** SQLite's own limit. Prisma assumes the 999 of old versions, and refuses some queries that name more ids. */
const MOST_PARAMETERS = 32_766;
/** For another program, such as one that copies the database. The whole process stands still meanwhile. */
const LOCK_WAIT_MS = 500;
/**
 * libsql never resets a prepared write that meets another program's lock, and nothing is committed after that. So the
 * lock is always taken first, by a statement that is not kept.
 */
const TAKE_LOCK = "BEGIN IMMEDIATE";
const WRITES = /^\s*(?:INSERT|UPDATE|DELETE)\b/i;

/**
 * The libsql client opens a connection for every transaction and never closes it, so a large import would hold
 * hundreds. Prisma's adapter already keeps other queries out until a transaction ends, which lets one serve for all.
 */
export class OneConnectionAdapter extends PrismaLibSql {
  override async connect(): ReturnType<PrismaLibSql["connect"]> {
    const getConnectionInfo = (): object => ({ maxBindValues: MOST_PARAMETERS, supportsRelationJoins: false });
    return Object.assign(await super.connect(), { getConnectionInfo });
  }

  /** As much of a client as Prisma's adapter uses. */
  override createClient({ url }: Config): Client {
    const connection = new Sqlite(fileURLToPath(url), { timeout: LOCK_WAIT_MS });
    // Deleted words are overwritten, and a commit is on the disk before it is reported.
    connection.exec("PRAGMA secure_delete = ON; PRAGMA synchronous = FULL");
    const { execute, close } = statementRunner(connection);
    const run = async (script: string): Promise<void> => void connection.exec(script);
    const rollback = (): Promise<void> => run("ROLLBACK");
    async function commit(): Promise<void> {
      try {
        await run("COMMIT");
      } catch (error) {
        // A failed commit can leave the transaction open, and later writes would be lost in it.
        await Promise.allSettled([rollback()]);
        throw error;
      }
    }
    async function transaction(): Promise<object> {
      await run(TAKE_LOCK);
      return { execute, commit, rollback };
    }
    const executeAlone: typeof execute = (query) =>
      WRITES.test(query.sql) ? inTransaction({ run }, TAKE_LOCK, () => execute(query)) : execute(query);
    return { execute: executeAlone, transaction, close } as unknown as Client;
  }
}
