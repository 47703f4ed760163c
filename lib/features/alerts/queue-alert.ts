import { maskContacts } from "@/lib/base/privacy/mask";
import { BATCH_SIZE } from "@/lib/store/batches";
import type { Database, Queries } from "@/lib/store/database";
import type { Channel, Prisma } from "@/lib/store/generated/client";
import { hashOf } from "@/lib/store/hash";
import type { AuditKind } from "@/lib/store/queries/audit";
import { MADE_UP } from "@/lib/store/queries/recipients";
import { stored } from "@/lib/store/stored/stored";
import type { Topic } from "./topics";

/** `text` is plain, may have several lines, and holds no caller's words. `path` is the page that it links to. */
type Announcement = {
  key: string;
  topic: Topic;
  agentId?: string | null;
  text: string;
  path: string;
  createdAt?: Date;
};

export function agentsHeardBy({ clients }: Pick<Channel, "clients">): Prisma.AgentWhereInput {
  return clients === null ? {} : { client: { in: stored("texts", clients) } };
}

/**
 * Queues a message for every channel that wants its topic and hears of its agent, once for each key. One that was
 * written for some channels' own agents names them in `only`. Nothing made up is announced. It may run in a
 * transaction.
 */
export async function queueAlert(db: Queries, { key, text, ...alert }: Announcement, only?: string[]): Promise<void> {
  if (alert.agentId && (await db.agent.count({ where: { id: alert.agentId, ...MADE_UP } })) > 0) return;
  for (const channel of await db.channel.findMany({ where: { id: only && { in: only } } })) {
    const { id: channelId, muted, clients } = channel;
    const where = { id: alert.agentId ?? "", ...agentsHeardBy(channel) };
    if (stored("texts", muted).includes(alert.topic)) continue;
    if (clients !== null && !only && (await db.agent.count({ where })) === 0) continue;
    const id = hashOf([channelId, key]).slice(0, 32);
    const create = { id, channelId, ...alert, text: maskContacts(text), dueAt: new Date() };
    // With something to update, Prisma makes it one statement, which no other process can race.
    await db.alert.upsert({ where: { id }, create, update: { topic: alert.topic } });
  }
}

const ANNOUNCED: Partial<Record<AuditKind, Topic>> = {
  promotion: "release",
  rollback: "release",
  release_failed: "release_failed",
  regression: "regression",
  undone: "regression",
};

/** Queues the alerts for the audit log's new entries. Each keeps its entry's time, and so its place in the order. */
export async function announceAudited(db: Database): Promise<void> {
  const entries = await db.auditEvent.findMany({ where: { isNew: true }, orderBy: { id: "asc" }, take: BATCH_SIZE });
  if (entries.length === 0) return;
  for (const { id, kind, agentId, summary: text, path, at: createdAt } of entries) {
    const topic = ANNOUNCED[kind as AuditKind];
    if (topic) await queueAlert(db, { key: `audit ${id}`, topic, agentId, text, path: path ?? "/audit", createdAt });
  }
  await db.auditEvent.updateMany({ where: { id: { in: entries.map(({ id }) => id) } }, data: { isNew: false } });
  return announceAudited(db);
}
