import type { Prisma, PrismaClient } from "./generated/client";
import type { Queue } from "./queue/queue";

/** The database, or a transaction on it. */
export type Queries = Omit<Prisma.TransactionClient, "$transaction">;

/** For work that is only right inside a transaction. */
export type Transaction = Queries & { queue: Queue; $transaction?: never };

export type Database = Queries &
  Pick<PrismaClient, "$disconnect"> & {
    queue: Queue;
    /** As if no other transaction ran meanwhile. PostgreSQL runs `work` again after a conflict, so it only queries. */
    $transaction<Value>(work: (tx: Transaction) => Promise<Value>): Promise<Value>;
  };

export function isDuplicate(error: unknown): boolean {
  return error instanceof Error && "code" in error && error.code === "P2002";
}

/** The database, and the key that seals the secrets kept in it. */
export type Keys = { db: Database; secret: Buffer };
