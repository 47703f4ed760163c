import type { Database } from "./database";
import type { PrismaClient } from "./generated/client";
import { storable } from "./storable";
import { rethrowPlainly } from "./storage-error";

/** Transactions queue for a connection, so waiting is normal. */
export const TRANSACTION_MS = 120_000;

export const CLIENT_OPTIONS = { transactionOptions: { maxWait: TRANSACTION_MS, timeout: TRANSACTION_MS } };

/** Makes both databases take the same text and give the same errors. Transactions are serializable. */
export function asDatabase(client: PrismaClient): Database {
  const extended = client.$extends({
    query: { $allOperations: ({ args, query }) => query(storable(args)).catch(rethrowPlainly) },
  }) as unknown as PrismaClient;
  const $transaction: Database["$transaction"] = (work) =>
    extended.$transaction(work, { isolationLevel: "Serializable" }).catch(rethrowPlainly);
  return new Proxy(extended, { get: (db, key) => (key === "$transaction" ? $transaction : Reflect.get(db, key)) });
}
