import { setImmediate } from "node:timers/promises";

export const BATCH_SIZE = 100;

/** SQLite answers without giving up the thread, so long work pauses between batches to let pages be served. */
export async function* inBatches<T>(items: Iterable<T> | AsyncIterable<T>): AsyncGenerator<T[]> {
  let batch: T[] = [];
  for await (const item of items) {
    if (batch.push(item) < BATCH_SIZE) continue;
    yield batch;
    batch = [];
    await setImmediate();
  }
  if (batch.length > 0) yield batch;
}
