import type { Chore } from "@/lib/features/shared/chore";
import type { Database } from "@/lib/store/database";
import { countDueCalls, DUE, markDue } from "@/lib/store/queries/calls";
import { ACTIVE, startJob } from "@/lib/store/queue/jobs";

/** Never merged with a check under way, which may be just about to end. One with nothing to do costs nothing. */
export function startCheck(db: Database, agentId: string, confirmed = false): Promise<void> {
  return startJob(db, { kind: "check", confirmed, agent: { connect: { id: agentId } } });
}

/** Each call keeps its verdicts until it has new ones. */
export async function checkAgain(db: Database, agentId: string): Promise<void> {
  await markDue(db, agentId);
  await startCheck(db, agentId);
}

export function startProbe(db: Database, agentId: string): Promise<void> {
  return startJob(db, { kind: "probe", activeKey: `probe:${agentId}`, agent: { connect: { id: agentId } } });
}

/** How many calls each agent had waiting, with nobody at work on them, at the last look. */
const waitingBefore = new WeakMap<Database, Map<string, number>>();

/** After each failed check in a row, the last for all further ones. */
const RETRY_MINUTES = [0.5, 1, 2, 5, 15];

/**
 * Whether a new check is in order, and whether a person's yes still holds for it. One that was cancelled or stopped at
 * its estimate waits for a person. An outage or a spent budget passes, so one that failed is tried again.
 */
async function nextCheck(db: Database, agentId: string): Promise<{ confirmed: boolean } | null> {
  const where = { agentId, kind: "check" } as const;
  const latest = await db.job.findMany({ where, orderBy: { createdAt: "desc" }, take: RETRY_MINUTES.length });
  const [last] = latest;
  if (!last || (last.status === "done" && last.message === null)) return { confirmed: false };
  const failures = [...latest, null].findIndex((job) => job?.status !== "failed");
  const minutes = RETRY_MINUTES[failures - 1];
  return minutes && Date.now() - Number(last.finishedAt) >= minutes * 60_000 ? last : null;
}

/**
 * An import saves its calls in batches and asks for their check at its end, so a crash between leaves them waiting.
 * While their number still grows, the import is taken to be alive.
 */
export const resumeChecks: Chore = {
  name: "resume checks",
  everyMs: 15_000,
  async run({ db }) {
    const where = {
      calls: { some: DUE },
      jobs: { none: { ...ACTIVE, kind: { in: ["check" as const, "sync" as const] } } },
    };
    const waiting = new Map<string, number>();
    for (const { id: agentId } of await db.agent.findMany({ where, select: { id: true } })) {
      const next = await nextCheck(db, agentId);
      if (!next) continue;
      const count = await countDueCalls(db, agentId);
      if (waitingBefore.get(db)?.get(agentId) === count) await startCheck(db, agentId, next.confirmed);
      else waiting.set(agentId, count);
    }
    waitingBefore.set(db, waiting);
  },
};
