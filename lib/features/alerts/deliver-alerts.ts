import { DAY_MS, HOUR_MS } from "@/lib/base/durations";
import { log } from "@/lib/base/log";
import type { Keys } from "@/lib/store/database";
import type { Channel } from "@/lib/store/generated/client";
import { postMessage } from "./post-message";
import { announceAudited } from "./queue-alert";

const BATCH = 20;
const TRIED_FOR_MS = 3 * DAY_MS;
/** Long past the time in which anything asks again under the same key. */
const KEPT_FOR_MS = 60 * DAY_MS;

/** Five seconds after the first try, and twice as long after each further one. */
export function retryDelayMs(attempts: number, longestMs: number): number {
  return Math.min(5_000 * 2 ** attempts, longestMs);
}

/** Oldest first, and none overtakes one that waits: "rolled back" must not arrive before "promoted". */
async function deliverTo({ db, secret }: Keys, channel: Channel, signal: AbortSignal): Promise<void> {
  const where = { channelId: channel.id, dueAt: { not: null } };
  for (const alert of await db.alert.findMany({ where, orderBy: { createdAt: "asc" }, take: BATCH })) {
    if (Number(alert.dueAt) > Date.now()) return;
    const failed = await postMessage(secret, channel, alert, signal);
    const waitMs = Date.now() - Number(alert.createdAt) < TRIED_FOR_MS ? (failed?.waitMs ?? null) : null;
    const dueAt =
      waitMs === null ? null : new Date(Date.now() + Math.max(waitMs, retryDelayMs(alert.attempts, HOUR_MS / 4)));
    const outcome = failed ? { problem: failed.problem } : { problem: null, sentAt: new Date() };
    await db.alert.updateMany({ where: { id: alert.id }, data: { ...outcome, dueAt, attempts: { increment: 1 } } });
    if (failed) log.warn("An alert was not delivered.", { channel: channel.name, problem: failed.problem, dueAt });
    if (dueAt) {
      await db.alert.updateMany({ where, data: { dueAt } });
      return;
    }
  }
  const createdAt = { lt: new Date(Date.now() - KEPT_FOR_MS) };
  await db.alert.deleteMany({ where: { channelId: channel.id, dueAt: null, createdAt } });
}

/** Sends what is due. A message is marked after it is taken, so a crash in between sends it again under the same id. */
export async function deliverAlerts(keys: Keys, signal: AbortSignal): Promise<void> {
  await announceAudited(keys.db);
  const channels = await keys.db.channel.findMany({ where: { alerts: { some: { dueAt: { lte: new Date() } } } } });
  await Promise.all(channels.map((channel) => deliverTo(keys, channel, signal)));
}
