import type { Queries } from "@/lib/store/database";
import { ACTIVE } from "@/lib/store/queue/jobs";
import { readSettings } from "@/lib/store/settings/settings";

/** After a promotion: a job for each other agent, to look for the failure that was fixed. */
export async function queueSameShape(db: Queries, fixed: { agentId: string; failureId: string }): Promise<void> {
  if (!(await readSettings(db)).probesOthers) return;
  const fixedFailureId = fixed.failureId;
  const where = { id: { not: fixed.agentId }, jobs: { none: { fixedFailureId, ...ACTIVE } } };
  const others = await db.agent.findMany({ where, select: { id: true } });
  await db.job.createMany({ data: others.map(({ id }) => ({ kind: "same_shape", agentId: id, fixedFailureId })) });
}

/** Runs one that waited for a person, or was stopped. */
export async function confirmSameShape(db: Queries, id: string): Promise<void> {
  await db.job.updateMany({
    where: { id, kind: "same_shape", status: { in: ["failed", "cancelled"] } },
    data: { status: "queued", confirmed: true, message: null, startedAt: null, finishedAt: null },
  });
}

export async function involvesExample(db: Queries, agentIds: string[]): Promise<boolean> {
  return (await db.agent.count({ where: { id: { in: agentIds }, recordedWith: { not: null } } })) > 0;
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
