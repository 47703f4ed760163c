import { DAY_MS } from "@/lib/base/durations";
import { giveWay } from "@/lib/base/give-way";
import { counted } from "@/lib/base/wording";
import { BATCH_SIZE } from "@/lib/store/batches";
import type { Database, Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { AUTOMATION, audit } from "@/lib/store/queries/audit";
import { dayOf } from "@/lib/store/queries/call-counts";
import { stored } from "@/lib/store/stored/stored";
import { deleteCalls } from "./delete-calls";

/** Simulated calls and those of the sample data hold no caller's words. */
const olderThan = (days: number): Prisma.CallWhereInput => ({
  simulated: false,
  recorded: false,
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

/** Calls expire all day long, so each day's are added up in one entry for each agent. */
async function auditExpired(tx: Queries, agentId: string, count: number, days: number): Promise<void> {
  const entry = { kind: "deletion", agentId, by: AUTOMATION } as const;
  const todays = await tx.auditEvent.findFirst({
    where: { ...entry, at: { gte: new Date(dayOf(new Date()) * DAY_MS) } },
  });
  const evidence = { calls: count + Number(stored("evidence", todays?.evidence ?? "{}").calls ?? 0), daysKept: days };
  const summary = `Deleted ${counted(evidence.calls, "call")} that had been kept for ${counted(days, "day")}.`;
  if (!todays) return audit(tx, { ...entry, summary, evidence });
  await tx.auditEvent.update({ where: { id: todays.id }, data: { summary, evidence: JSON.stringify(evidence) } });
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
        if (calls.length === 0) return 0;
        await deleteCalls(
          tx,
          agentId,
          calls.map(({ id }) => id),
        );
        await auditExpired(tx, agentId, calls.length, days);
        return calls.length;
      });
    }
  }
}
