import type { Database, Transaction } from "@/lib/store/database";
import type { PrismaClient } from "@/lib/store/generated/client";
import type { Queue } from "@/lib/store/queue/queue";
import { rethrowPlainly } from "./storage-error";

/** PostgreSQL refuses NUL, SQLite cuts the text off there, and neither can hold half of a surrogate pair. */
const UNSTORABLE = /[\0\p{Surrogate}]/gu;

export function storableText(text: string): string {
  return text.replace(UNSTORABLE, "\uFFFD");
}

/** A query's arguments, with every text as the database would hold it. */
export function storable<Value>(value: Value): Value {
  if (typeof value === "string") return storableText(value) as Value;
  if (Array.isArray(value)) return value.map(storable) as Value;
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, storable(field)])) as Value;
}

/** Transactions queue for a connection, so waiting is normal. */
export const TRANSACTION_MS = 120_000;

export const CLIENT_OPTIONS = { transactionOptions: { maxWait: TRANSACTION_MS, timeout: TRANSACTION_MS } };

/** Makes both databases take the same text and give the same errors. Transactions are serializable. */
export function asDatabase(client: PrismaClient, queue: Queue): Database {
  const extended = client.$extends({
    client: { queue },
    query: { $allOperations: ({ args, query }) => query(storable(args)).catch(rethrowPlainly) },
  });
  const $transaction: Database["$transaction"] = (work) =>
    extended
      .$transaction((tx) => work(tx as unknown as Transaction), { isolationLevel: "Serializable" })
      .catch(rethrowPlainly);
  return new Proxy(extended as unknown as Database, {
    get: (db, key) => (key === "$transaction" ? $transaction : Reflect.get(db, key)),
  });
}
