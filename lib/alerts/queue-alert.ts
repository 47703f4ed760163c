import { maskContacts } from "@/lib/privacy/mask";
import type { Queries } from "@/lib/store/database";
import { fromJson, hashOf } from "@/lib/store/json";
import type { Topic } from "./topics";

/** `text` is plain, may have several lines, and holds no caller's words. `path` is the page that it links to. */
type Announcement = { key: string; topic: Topic; agentId?: string; text: string; path: string };

/** Queues a message for every channel that wants its topic, once for each key. It may run in a transaction. */
export async function queueAlert(db: Queries, { key, text, ...alert }: Announcement): Promise<void> {
  for (const { id: channelId, muted } of await db.channel.findMany({ select: { id: true, muted: true } })) {
    if (fromJson<Topic[]>(muted).includes(alert.topic)) continue;
    const id = hashOf([channelId, key]).slice(0, 32);
    const create = { id, channelId, ...alert, text: maskContacts(text), dueAt: new Date() };
    // With something to update, Prisma makes it one statement, which no other process can race.
    await db.alert.upsert({ where: { id }, create, update: { topic: alert.topic } });
  }
}
