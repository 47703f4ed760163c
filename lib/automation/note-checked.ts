import type { Queries } from "@/lib/store/database";

/** Tells the watch and the automatic repairs that these calls have new verdicts. */
export async function noteChecked(db: Queries, agentId: string, callIds: number[]): Promise<void> {
  const versions = await db.call.findMany({
    where: { id: { in: callIds } },
    select: { version: { select: { number: true, hash: true } } },
  });
  if (versions.length === 0) return;
  // An older version's calls are the baseline of later ones, and a promotion may have been published again.
  const number = { gte: Math.min(...versions.map(({ version }) => version.number)) };
  const hash = { in: [...new Set(versions.map(({ version }) => version.hash))] };
  await db.watch.updateMany({
    where: { version: { agentId, OR: [{ number }, { hash }] } },
    data: { due: { increment: 1 } },
  });
  await db.automation.updateMany({ where: { agentId }, data: { lookAt: new Date() } });
}
