import { setMaxListeners } from "node:events";
import { setTimeout } from "node:timers/promises";
import type { Keys } from "@/lib/server/keys";
import { log } from "@/lib/server/log";
import { explain } from "@/lib/server/refusal";
import { withLease } from "@/lib/store/leases";

/** Short work that comes round by the clock. It reads what is due from the database, so it may run at any time. */
export type Chore = { name: string; everyMs: number; run(keys: Keys, signal: AbortSignal): Promise<void> };

/** Runs each chore at once and then at its interval, in one process at a time. */
export function startChores(keys: Keys, chores: Chore[]): { stop(): Promise<void> } {
  const stopping = new AbortController();
  const { signal } = stopping;
  setMaxListeners(0, signal);
  const loops = chores.map(async ({ name, everyMs, run }) => {
    while (!signal.aborted) {
      await withLease(keys.db, `chore:${name}`, (lost) => run(keys, AbortSignal.any([signal, lost]))).catch(
        (error: unknown) => signal.aborted || log.error("A chore failed.", { chore: name, problem: explain(error) }),
      );
      await setTimeout(everyMs, null, { signal }).catch(() => {});
    }
  });
  return {
    async stop(): Promise<void> {
      stopping.abort();
      await Promise.all(loops);
    },
  };
}
