import { fileURLToPath } from "node:url";
import type { Client, Config } from "@libsql/client";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import Sqlite from "libsql";
import { statementRunner } from "./statements";

/** SQLite's own limit. Prisma assumes the 999 of old versions, and refuses some queries that name more ids. */
const MOST_PARAMETERS = 32_766;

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
    const connection = new Sqlite(fileURLToPath(url));
    // Deleted words are overwritten, and a commit is on the disk before it is reported.
    connection.exec("PRAGMA secure_delete = ON; PRAGMA synchronous = FULL");
    const { execute, close } = statementRunner(connection);
    const rollback = async (): Promise<void> => void (await execute({ sql: "ROLLBACK" }));
    async function commit(): Promise<void> {
      try {
        await execute({ sql: "COMMIT" });
      } catch (error) {
        // A failed commit can leave the transaction open, and later writes would be lost in it.
        await Promise.allSettled([rollback()]);
        throw error;
      }
    }
    async function transaction(): Promise<object> {
      await execute({ sql: "BEGIN" });
      return { execute, commit, rollback };
    }
    return { execute, transaction, close } as unknown as Client;
  }
}
