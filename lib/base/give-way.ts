import { setImmediate, setTimeout } from "node:timers/promises";

/** So that a download, or a page that waits for Dograh, holds no job up for long. */
const HEAD_START_MS = 1_000;

const reads = new Set<Promise<unknown>>();
let lastInLine: Promise<unknown> = Promise.resolve();

/** Has long work in this process stand still until a request is answered. */
export function goFirst(answered: Promise<unknown>): void {
  const ends = [Promise.allSettled([answered]), setTimeout(HEAD_START_MS, null, { ref: false })];
  const over: Promise<unknown> = Promise.race(ends).then(() => reads.delete(over));
  reads.add(over);
}

/**
 * Long work calls this between its steps, outside any transaction. A page takes many turns of the event loop, and
 * would otherwise wait for a step of every job in each of them. A view must not call it: it would wait for itself.
 */
export async function giveWay(signal?: AbortSignal): Promise<void> {
  // One step to a turn, so that a request that arrives waits for no more than one.
  lastInLine = lastInLine.then(() => setImmediate()).then(() => Promise.all(reads));
  await lastInLine;
  signal?.throwIfAborted();
}
