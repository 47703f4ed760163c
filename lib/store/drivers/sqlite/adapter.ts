import type { Client, Config, Transaction } from "@libsql/client";
import { PrismaLibSql } from "@prisma/adapter-libsql";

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

  override createClient(config: Config): Client {
    const client = super.createClient(config);
    // Deleted words are overwritten, and a commit is on the disk before it is reported. This runs before it returns.
    void client.executeMultiple("PRAGMA secure_delete = ON; PRAGMA synchronous = FULL");
    client.transaction = async (): Promise<Transaction> => {
      await client.execute("BEGIN");
      const rollback = async (): Promise<void> => void (await client.execute("ROLLBACK"));
      const used: Pick<Transaction, "execute" | "commit" | "rollback"> = {
        execute: (statement) => client.execute(statement),
        rollback,
        async commit(): Promise<void> {
          try {
            await client.execute("COMMIT");
          } catch (error) {
            // A failed commit can leave the transaction open, and later writes would be lost in it.
            await Promise.allSettled([rollback()]);
            throw error;
          }
        },
      };
      return used as Transaction;
    };
    return client;
  }
}
