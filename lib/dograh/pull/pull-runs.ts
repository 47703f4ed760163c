import type { Dograh } from "@/lib/dograh/connect";
import { type Fetching, fetchRuns, LOG_WAIT_MS } from "@/lib/dograh/runs/fetch-runs";
import { type ListedRun, listRuns, timeOf } from "@/lib/dograh/runs/list-runs";
import type { Folder } from "./folder";
import { runWithoutCards } from "./run-without-cards";

export type Progress = (stage: string, done: number, total?: number) => void;

export function runFile({ id }: ListedRun): string {
  return `.pull/runs/${id}.json`;
}

/** Every finished run of the agent, once, oldest first. */
export async function allRuns(
  dograh: Dograh,
  agent: number,
  before: ListedRun[],
  onProgress: Progress,
): Promise<ListedRun[]> {
  const found = new Map(before.map((run) => [run.id, run]));
  const existing = await listRuns(dograh, agent, {
    count: found.size,
    add(runs, total) {
      const { size } = found;
      for (const run of runs) found.set(run.id, run);
      onProgress("Listing runs", found.size, total);
      return found.size - size;
    },
  });
  const runs = [...found.values()].filter(({ id }) => existing?.has(id) ?? true);
  return runs.sort((a, b) => timeOf(a) - timeOf(b) || a.id - b.id);
}

/** Saves each run that the folder lacks. */
export async function saveRuns(
  fetching: Fetching,
  folder: Folder,
  runs: ListedRun[],
  onProgress: Progress,
): Promise<{ fetched: number; failed: number }> {
  const { withoutLog } = folder.state;
  const wanted = runs.filter((run) => !folder.has(runFile(run)) && withoutLog[run.id] !== null);
  const counts = { fetched: 0, failed: 0 };
  await fetchRuns(fetching, wanted, async (listed, fetched) => {
    if (fetched === "no_log") {
      const since = withoutLog[listed.id] ?? Date.now();
      withoutLog[listed.id] = Date.now() - since > LOG_WAIT_MS ? null : since;
    } else if (typeof fetched !== "string") {
      delete withoutLog[listed.id];
      await folder.write(runFile(listed), `${runWithoutCards(fetched.run)}\n`);
    }
    counts[fetched === "failed" ? "failed" : "fetched"] += 1;
    onProgress("Fetching runs", counts.fetched + counts.failed, wanted.length);
  });
  return counts;
}
