import { DAY_MS } from "@/lib/base/durations";
import { giveWay } from "@/lib/base/give-way";
import { BATCH_SIZE } from "@/lib/store/batches";
import type { Database, Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { audit } from "@/lib/store/queries/audit";
import { deleteCalls } from "./delete-calls";
import { finishErasures } from "./finish-erasures";

/** Simulated calls hold no caller's words. */
const olderThan = (days: number): Prisma.CallWhereInput => ({
  simulated: false,
  startedAt: { lt: new Date(Date.now() - days * DAY_MS) },
});

export async function retentionDays(db: Queries): Promise<number | null> {
  return (await db.retention.findFirst())?.days ?? null;
}

export function countOlderThan(db: Queries, days: number): Promise<number> {
  return db.call.count({ where: olderThan(days) });
}

export function setRetention(db: Database, days: number | null, by: string): Promise<void> {
  return db.$transaction(async (tx) => {
    await tx.retention.deleteMany();
    if (days !== null) await tx.retention.create({ data: { days } });
    const summary = days === null ? "Calls are now kept until deleted." : `Calls are now deleted after ${days} days.`;
    await audit(tx, { kind: "settings", by, summary, path: "/settings/privacy" });
  });
}

/** The period is read again for each batch, so that taking it back stops the deleting. */
export async function deleteExpiredCalls(db: Database, signal: AbortSignal): Promise<void> {
  if ((await retentionDays(db)) === null) return;
  for (const { id: agentId } of await db.agent.findMany({ select: { id: true } })) {
    let deleted = BATCH_SIZE;
    while (deleted === BATCH_SIZE) {
      await giveWay(signal);
      deleted = await db.$transaction(async (tx) => {
        const days = await retentionDays(tx);
        if (days === null) return 0;
        const calls = await tx.call.findMany({
          where: { agentId, ...olderThan(days) },
          select: { id: true },
          take: BATCH_SIZE,
        });
        if (calls.length > 0)
          await deleteCalls(
            tx,
            agentId,
            calls.map(({ id }) => id),
          );
        return calls.length;
      });
    }
  }
}

/** Answers whether all is gone. If not, a job that had read the call is running, and the rest goes when it ends. */
export async function deleteCall(db: Database, callId: number, by: string): Promise<boolean> {
  const call = await db.call.findUnique({ where: { id: callId }, select: { agentId: true, name: true } });
  if (!call) return true;
  const { agentId, name } = call;
  await db.$transaction(async (tx) => {
    await deleteCalls(tx, agentId, [callId]);
    await audit(tx, { kind: "deletion", agentId, by, summary: "A call was deleted.", evidence: { call: name } });
  });
  await finishErasures(db);
  return (await db.erasure.count({ where: { agentId, callName: name } })) === 0;
}
