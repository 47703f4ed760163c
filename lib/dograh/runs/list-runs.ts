import { z } from "zod";
import type { Dograh } from "@/lib/dograh/connect";
import { PAGE_SIZE } from "@/lib/dograh/library";

export const listedRunSchema = z.object({
  id: z.int(),
  definition_id: z.number().nullish(),
  created_at: z.string().refine((time) => !Number.isNaN(Date.parse(time))),
});

export type ListedRun = z.infer<typeof listedRunSchema>;

/** The finished runs that earlier listings found. `add` answers with how many of a page's runs were new. */
export type KnownRuns = { count: number; add(runs: ListedRun[], total: number): Promise<number> | number };

const pageSchema = z.object({ runs: z.array(listedRunSchema), total_count: z.number() });

/** `to` is inclusive. Dograh ignores a filter that lacks its `type`. */
export function runsPath(agent: number, status: "completed" | "in_progress", query: string, to?: string): string {
  const filters = [
    { attribute: "status", type: "radio", value: { status } },
    ...(to ? [{ attribute: "dateRange", type: "dateRange", value: { to } }] : []),
  ];
  const order = "sort_by=created_at&sort_order=desc";
  return `/workflow/${agent}/runs?${order}&${query}&filters=${encodeURIComponent(JSON.stringify(filters))}`;
}

/**
 * Goes back through the finished runs until as many are known as Dograh counts. That is one request when none is new,
 * and it finds a run that ended long after it began. Where it had to go to the end, it answers with all that exist.
 */
export async function listRuns(dograh: Dograh, agent: number, known: KnownRuns): Promise<Set<number> | null> {
  const seen = new Set<number>();
  let count = known.count;
  let total: number | undefined;
  // Offsets shift as runs come and go, so each page starts at the time where the last one ended.
  for (let to: string | undefined, page = 1; ; ) {
    const listed = await dograh.get(runsPath(agent, "completed", `limit=${PAGE_SIZE}&page=${page}`, to), pageSchema);
    total ??= listed.total_count;
    const added = await known.add(listed.runs, total);
    count += added;
    for (const { id } of listed.runs) seen.add(id);
    const last = listed.runs[PAGE_SIZE - 1];
    if (!last) return seen;
    // Deleted runs can make the numbers agree too early, so a page with nothing known on it is never the last.
    if (count === total && added < PAGE_SIZE) return null;
    [to, page] = to && timeOf(last) >= Date.parse(to) ? [to, page + 1] : [last.created_at, 1];
  }
}

export async function countOpenRuns(dograh: Dograh, agent: number): Promise<number> {
  return (await dograh.get(runsPath(agent, "in_progress", "limit=1"), pageSchema)).total_count;
}

/** The contexts of the latest finished runs, which name the models that they ran on. */
export async function latestContexts(dograh: Dograh, agent: number): Promise<unknown[]> {
  const schema = z.object({ runs: z.array(z.object({ initial_context: z.unknown().optional() })) });
  return (await dograh.get(runsPath(agent, "completed", "limit=10"), schema)).runs.map((run) => run.initial_context);
}

export function timeOf({ created_at }: ListedRun): number {
  return Date.parse(created_at);
}
