import { giveWay } from "@/lib/base/give-way";
import type { Queries } from "@/lib/store/database";

/** Called between the steps of a long read. */
export type Pause = () => Promise<void>;

type Kept<Value> = {
  /** First brings the value up to date, one read at a time. */
  read(db: Queries): Promise<Value>;
  /** Makes the first value between requests, so that no page has to. A page that comes sooner does not wait for it. */
  readAhead(db: Queries, signal: AbortSignal): Promise<void>;
};

/** Keeps a value for each database in this process. */
export function kept<Value>(update: (db: Queries, before?: Value, pause?: Pause) => Promise<Value>): Kept<Value> {
  const values = new WeakMap<Queries, Promise<Value>>();
  return {
    read(db) {
      const next = Promise.resolve(values.get(db)).then(
        (before) => update(db, before),
        () => update(db),
      );
      values.set(db, next);
      return next;
    },
    async readAhead(db, signal) {
      const first = await update(db, undefined, () => giveWay(signal));
      if (!values.has(db)) values.set(db, Promise.resolve(first));
    },
  };
}
