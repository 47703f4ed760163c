import { z } from "zod";
import type { Dograh } from "../connect";
import { PAGE_SIZE } from "../library";

const DAY_MS = 86_400_000;

export const listedRunSchema = z.object({
  id: z.int(),
  definition_id: z.number().nullish(),
  created_at: z.string(),
  is_completed: z.boolean(),
});

export type ListedRun = z.infer<typeof listedRunSchema>;

const pageSchema = z.object({ runs: z.array(listedRunSchema), total_count: z.number() });

/** Every run of the agent, once, oldest first. `known` is an earlier result, which spares most of the pages. */
export async function listRuns(
  dograh: Dograh,
  agent: number,
  known: ListedRun[],
  onProgress: (listed: number) => void,
): Promise<ListedRun[]> {
  const read = (query: string, filter?: object): Promise<z.infer<typeof pageSchema>> => {
    const filters = filter ? `&filters=${encodeURIComponent(JSON.stringify([filter]))}` : "";
    return dograh.get(`/workflow/${agent}/runs?${query}${filters}`, pageSchema);
  };

  // Offsets shift as runs come and go, so each page starts at the time where the last one ended.
  async function listFrom(start: string | undefined, before: ListedRun[]): Promise<ListedRun[]> {
    const found = new Map(before.map((run) => [run.id, run]));
    for (let from = start, page = 1; ; ) {
      const range = from ? { attribute: "dateRange", type: "dateRange", value: { from } } : undefined;
      const { runs } = await read(`sort_by=created_at&sort_order=asc&limit=${PAGE_SIZE}&page=${page}`, range);
      for (const run of runs) found.set(run.id, run);
      onProgress(found.size);
      const last = runs[PAGE_SIZE - 1];
      if (!last) return [...found.values()].sort((a, b) => timeOf(a) - timeOf(b) || a.id - b.id);
      [from, page] = from && timeOf(last) <= Date.parse(from) ? [from, page + 1] : [last.created_at, 1];
    }
  }

  const newest = known.at(-1);
  if (newest) {
    // A call that never connected stays open for ever, and must not hold the start back.
    const start = known.find((run) => !run.is_completed && timeOf(newest) - timeOf(run) < DAY_MS) ?? newest;
    const completed = await read("limit=1", { attribute: "status", type: "radio", value: { status: "completed" } });
    const runs = await listFrom(start.created_at, known);
    if (runs.filter((run) => run.is_completed).length === completed.total_count) return runs;
  }
  return listFrom(undefined, []);
}

export function timeOf({ created_at }: ListedRun): number {
  return Date.parse(created_at);
}
