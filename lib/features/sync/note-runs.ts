import type { Dograh } from "@/lib/dograh/connect";
import { listRuns } from "@/lib/dograh/runs/list-runs";
import type { Database } from "@/lib/store/database";
import type { DograhLink } from "@/lib/store/generated/client";

/** So many of the latest calls are checked at once, so that a long history does not hold back the first result. */
const CHECKED_AT_ONCE = 20;

/** Puts every finished run on record once, to be fetched. */
export async function noteRuns(db: Database, dograh: Dograh, link: DograhLink): Promise<void> {
  const { agentId, workflowId, goneRuns } = link;
  const onRecord = (): Promise<number> => db.dograhRun.count({ where: { agentId } });
  const existing = await listRuns(dograh, workflowId, {
    count: (await onRecord()) - goneRuns,
    async add(runs) {
      const where = { agentId, runId: { in: runs.map(({ id }) => id) } };
      const known = new Set((await db.dograhRun.findMany({ where, select: { runId: true } })).map((run) => run.runId));
      const data = runs
        .filter(({ id }) => !known.has(id))
        .map((run) => ({
          agentId,
          runId: run.id,
          definitionId: run.definition_id,
          createdAt: new Date(run.created_at),
        }));
      return data.length > 0 ? (await db.dograhRun.createMany({ data })).count : 0;
    },
  });
  const gone = existing ? (await onRecord()) - existing.size : goneRuns;
  const checksFrom = link.checksFrom ?? (await startOfLatest(db, agentId));
  if (gone !== goneRuns || !link.checksFrom) {
    await db.dograhLink.updateMany({ where: { agentId }, data: { goneRuns: gone, checksFrom } });
  }
}

async function startOfLatest(db: Database, agentId: string): Promise<Date> {
  const where = { agentId };
  const latest = await db.dograhRun.findMany({ where, orderBy: { createdAt: "desc" }, take: CHECKED_AT_ONCE });
  return latest.at(-1)?.createdAt ?? new Date(0);
}
