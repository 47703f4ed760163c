import { setMaxListeners } from "node:events";
import { log } from "@/lib/base/log";
import { explain } from "@/lib/base/refusal";
import { pause, withOwnSignal } from "@/lib/base/signals";
import type { Chore } from "@/lib/features/shared/chore";
import { CHORES } from "@/lib/server/features";
import type { Keys } from "@/lib/store/database";
import { withLease } from "@/lib/store/queue/leases";
import { modelSettings } from "@/lib/store/settings/job-settings";
import { sharingOf } from "@/lib/store/sharing";
import { startWorker } from "./worker";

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

/** All that Regraft does unasked. `regraft serve` and each `regraft worker` run it alike. */
export function startBackground(keys: Keys): { stop(): Promise<void> } {
  const running = [startWorker(keys, () => modelSettings(keys)), startChores(keys, CHORES)];
  return { stop: async () => void (await Promise.all(running.map(({ stop }) => stop()))) };
}
