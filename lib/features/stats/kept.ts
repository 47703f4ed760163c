import type { Queries } from "@/lib/store/database";

/** Keeps a value for each database in this process. Every read first lets `update` bring it up to date, one at a time. */
export function kept<Value>(update: (db: Queries, before?: Value) => Promise<Value>): (db: Queries) => Promise<Value> {
  const values = new WeakMap<Queries, Promise<Value>>();
  return (db) => {
    const next = Promise.resolve(values.get(db)).then(
      (before) => update(db, before),
      () => update(db),
    );
    values.set(db, next);
    return next;
  };
}
