import { fileURLToPath } from "node:url";
import type { Client, Config } from "@libsql/client";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import Sqlite from "libsql";
import { statementRunner } from "./statements";

/** SQLite's own limit. Prisma assumes the 999 of old versions, and refuses some queries that name more ids. */
const MOST_PARAMETERS = 32_766;
/** For another program, such as one that copies the database. The whole process stands still meanwhile. */
const LOCK_WAIT_MS = 500;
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
    const rollback = async (): Promise<void> => void (await execute({ sql: "ROLLBACK" }));
    async function orRollBack<Result>(step: Promise<Result>): Promise<Result> {
      try {
        return await step;
      } catch (error) {
        // A failure can leave the transaction open, and later writes would be lost in it.
        await Promise.allSettled([rollback()]);
        throw error;
      }
    }
    const commit = async (): Promise<void> => void (await orRollBack(execute({ sql: "COMMIT" })));
    // libsql never resets a prepared write that meets another program's lock, and nothing is committed after that.
    // So the lock is always taken first, by a statement that is not kept.
    async function transaction(): Promise<object> {
      connection.exec("BEGIN IMMEDIATE");
      return { execute, commit, rollback };
    }
    const executeAlone: typeof execute = async (query) => {
      if (!WRITES.test(query.sql)) return execute(query);
      await transaction();
      const result = await orRollBack(execute(query));
      await commit();
      return result;
    };
    return { execute: executeAlone, transaction, close } as unknown as Client;
  }
}
