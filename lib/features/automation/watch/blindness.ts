import { queueAlert } from "@/lib/features/alerts/queue-alert";
import type { Queries } from "@/lib/store/database";
import { liveVersion } from "@/lib/store/queries/versions";
import { livePromotion } from "./versions-compared";

/** A shorter outage holds nothing up for long. */
const BORNE_MS = 15 * 60_000;

/** Why the watch would not see this agent get worse, or null. */
export async function blindness(db: Queries, agentId: string): Promise<string | null> {
  const longAgo = new Date(Date.now() - BORNE_MS);
  const link = await db.dograhLink.findUnique({ where: { agentId } });
  if (link?.problem && link.syncedAt && link.syncedAt < longAgo) return "Its calls cannot be fetched from Dograh.";
  const check = await db.job.findFirst({
    where: { agentId, kind: "check", status: { in: ["done", "failed"] } },
    orderBy: { createdAt: "desc" },
    select: { status: true },
  });
  if (check?.status !== "failed") return null;
  const startedAt = { gte: link?.checksFrom ?? undefined, lt: longAgo };
  const waiting = await db.call.findFirst({ where: { agentId, status: "pending", startedAt }, select: { id: true } });
  return waiting && "Its new calls cannot be checked.";
}

/** Says once when an automatic promotion that has not proved itself is live with nobody looking. */
export async function announceBlindWatches(db: Queries): Promise<void> {
  const watch = { state: { in: ["too_early" as const, "failure_back" as const] } };
  const where = { versions: { some: { watch, release: { automatic: true, candidateId: { not: null } } } } };
  for (const { id: agentId, name } of await db.agent.findMany({ where, select: { id: true, name: true } })) {
    const cause = await blindness(db, agentId);
    const live = cause && (await livePromotion(db, await liveVersion(db, agentId)));
    if (!live || (await db.version.count({ where: { id: live.id, ...where.versions.some } })) === 0) continue;
    const text = `${name}: v${live.number} went live by itself, and Regraft cannot tell whether it is worse. ${cause}`;
    await queueAlert(db, { key: `blind ${live.id}`, topic: "regression", agentId, text, path: `/agents/${agentId}` });
  }
}
