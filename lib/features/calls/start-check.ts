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

/** A check that failed, was cancelled or stopped at its estimate waits for a person, who is shown why. */
async function waitsForPerson(db: Database, agentId: string): Promise<boolean> {
  const last = await db.job.findFirst({ where: { agentId, kind: "check" }, orderBy: { createdAt: "desc" } });
  return last !== null && (last.status !== "done" || last.message !== null);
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
      if (await waitsForPerson(db, agentId)) continue;
      const count = await countDueCalls(db, agentId);
      if (waitingBefore.get(db)?.get(agentId) === count) await startCheck(db, agentId);
      else waiting.set(agentId, count);
    }
    waitingBefore.set(db, waiting);
  },
};
