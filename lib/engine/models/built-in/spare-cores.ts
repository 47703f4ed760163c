import { cpus } from "node:os";

const MEASURE_MS = 1_000;
/** Other work up to this share of a core is not worth giving up a thread for. */
const TOLERATED_LOAD = 0.4;

type Reading = { at: number; idle: number; own: number };

function read(): Reading {
  const { user, system } = process.cpuUsage();
  return {
    at: performance.now(),
    idle: cpus().reduce((sum, { times }) => sum + times.idle, 0),
    own: (user + system) / 1000,
  };
}

/**
 * How many threads to run, going by the cores that other programs leave free. llama.cpp's threads wait for each other
 * by spinning, so one thread too many makes it tens of times slower.
 */
export function watchSpareCores(most: number): () => number {
  let last = read();
  let threads = most;
  return () => {
    if (performance.now() - last.at < MEASURE_MS) return threads;
    const now = read();
    const spare = (now.idle - last.idle + now.own - last.own) / (now.at - last.at);
    threads = Math.max(1, Math.min(most, Math.floor(spare + TOLERATED_LOAD)));
    last = now;
    return threads;
  };
}
