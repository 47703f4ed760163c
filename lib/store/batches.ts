import { setImmediate } from "node:timers/promises";

export const BATCH_SIZE = 100;

/** For a transaction that writes whole calls. On SQLite a page waits for the one under way, so each is kept short. */
export const CALLS_AT_ONCE = 25;

/** SQLite answers without giving up the thread, so long work pauses between batches to let pages be served. */
export async function* inBatches<T>(items: Iterable<T> | AsyncIterable<T>, size = BATCH_SIZE): AsyncGenerator<T[]> {
  let batch: T[] = [];
  for await (const item of items) {
    if (batch.push(item) < size) continue;
    yield batch;
    batch = [];
    await setImmediate();
  }
  if (batch.length > 0) yield batch;
}
