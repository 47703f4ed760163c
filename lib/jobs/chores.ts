import { setMaxListeners } from "node:events";
import { pause, withOwnSignal } from "@/lib/input/signals";
import type { Keys } from "@/lib/server/keys";
import { log } from "@/lib/server/log";
import { explain } from "@/lib/server/refusal";
import { withLease } from "@/lib/store/leases";
import { sharingOf } from "@/lib/store/sharing";

/** Short work that comes round by the clock. It reads what is due from the database, so it may run at any time. */
export type Chore = { name: string; everyMs: number; run(keys: Keys, signal: AbortSignal): Promise<void> };

/** One process holds an SQLite file, so there an idle Regraft is spared the lease's writes. */
function runAlone(keys: Keys, { name, run }: Chore, signal: AbortSignal): Promise<unknown> {
  if (!sharingOf(keys.db)) return run(keys, signal);
  return withLease(keys.db, `chore:${name}`, (lost) => run(keys, AbortSignal.any([signal, lost])));
}

/** Runs each chore at once and then at its interval, in one process at a time. */
export function startChores(keys: Keys, chores: Chore[]): { stop(): Promise<void> } {
  const stopping = new AbortController();
  const { signal } = stopping;
  setMaxListeners(0, signal);
  const loops = chores.map(async (chore) => {
    while (!signal.aborted) {
      await withOwnSignal(signal, (own) => runAlone(keys, chore, own)).catch(
        (error: unknown) =>
          signal.aborted || log.error("A chore failed.", { chore: chore.name, problem: explain(error) }),
      );
      await pause(chore.everyMs, signal);
    }
  });
  return {
    async stop(): Promise<void> {
      stopping.abort();
      await Promise.all(loops);
    },
  };
}
