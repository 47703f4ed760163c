import { CHORES } from "@/lib/server/areas/all";
import { modelSettings } from "@/lib/server/job-settings";
import type { Keys } from "@/lib/server/keys";
import { startChores } from "./chores";
import { resumeChecks } from "./resume-checks";
import { startWorker } from "./worker";

/** All that Regraft does unasked. `regraft serve` and each `regraft worker` run it alike. */
export function startBackground(keys: Keys): { stop(): Promise<void> } {
  const running = [startWorker(keys, () => modelSettings(keys)), startChores(keys, [...CHORES, resumeChecks])];
  return { stop: async () => void (await Promise.all(running.map(({ stop }) => stop()))) };
}
