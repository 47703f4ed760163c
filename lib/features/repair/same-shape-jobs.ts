import type { Database, Queries, Transaction } from "@/lib/store/database";
import { findAgentByOrigin } from "@/lib/store/queries/agents";
import { BEING_LOADED } from "@/lib/store/queries/examples";
import { ACTIVE, enqueue, send } from "@/lib/store/queue/jobs";
import { readSettings } from "@/lib/store/settings/settings";

/** After a promotion: a job for each other agent, to look for the failure that was fixed. */
export async function queueSameShape(db: Transaction, fixed: { agentId: string; failureId: string }): Promise<void> {
  if (!(await readSettings(db)).probesOthers) return;
  // A promotion in the sample data's past is no news.
  if ((await findAgentByOrigin(db, BEING_LOADED)) === fixed.agentId) return;
  const fixedFailureId = fixed.failureId;
  const where = { id: { not: fixed.agentId }, jobs: { none: { fixedFailureId, ...ACTIVE } } };
  const others = await db.agent.findMany({ where, select: { id: true } });
  for (const agent of others) await enqueue(db, { kind: "same_shape", fixedFailureId, agent: { connect: agent } });
}

/** Runs one that waited for a person, or was stopped. */
export function confirmSameShape(db: Database, id: string): Promise<void> {
  return db.$transaction(async (tx) => {
    const jobs = await tx.job.updateManyAndReturn({
      where: { id, kind: "same_shape", status: { in: ["failed", "cancelled"] } },
      data: { status: "queued", confirmed: true, message: null, startedAt: null, finishedAt: null },
    });
    for (const job of jobs) await send(tx, job);
  });
}

/** The failures that these calls show, and whether each has been repaired on that version. */
export async function failuresShownBy(
  db: Queries,
  callIds: number[],
  baseVersionId: string,
): Promise<{ id: string; blame: string; hasRepair: boolean }[]> {
  const rows = await db.failure.findMany({
    where: { verdicts: { some: { callId: { in: callIds } } } },
    select: { id: true, blame: true, repairs: { where: { baseVersionId }, select: { id: true }, take: 1 } },
  });
  return rows.map(({ repairs, ...failure }) => ({ ...failure, hasRepair: repairs.length > 0 }));
}
