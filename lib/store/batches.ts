import { setImmediate } from "node:timers/promises";

export const BATCH_SIZE = 200;

/** SQLite answers without giving up the thread, so long work pauses between batches to let pages be served. */
export async function* inBatches<T>(items: T[]): AsyncGenerator<T[]> {
  for (let start = 0; start < items.length; start += BATCH_SIZE) {
    yield items.slice(start, start + BATCH_SIZE);
    await setImmediate();
  }
}
