import { publicUrl } from "@/lib/base/public-url";
import type { Queries } from "@/lib/store/database";
import type { ChannelKind } from "@/lib/store/generated/enums";
import { stored } from "@/lib/store/stored/stored";
import type { Topic } from "./topics";
import { TOPICS } from "./topics";

const RECENT = 5;

export type Delivery = {
  id: string;
  topic: string;
  text: string;
  at: string;
  status: "sent" | "waiting" | "failed";
  problem: string | null;
};

export type ChannelRow = {
  id: string;
  kind: ChannelKind;
  name: string;
  host: string;
  muted: Topic[];
  /** Null means all agents. */
  clients: string[] | null;
  recent: Delivery[];
};

export async function alertsView(db: Queries): Promise<{ channels: ChannelRow[]; clients: string[]; linksTo: string }> {
  const rows = await db.channel.findMany({
    orderBy: { createdAt: "asc" },
    include: { alerts: { orderBy: { createdAt: "desc" }, take: RECENT } },
  });
  const channels = rows.map(({ id, kind, name, host, muted, clients, alerts }): ChannelRow => {
    const recent = alerts.map(({ id, topic, text, createdAt, sentAt, dueAt, problem }): Delivery => {
      const unsent = dueAt ? "waiting" : "failed";
      return { id, topic, text, at: createdAt.toISOString(), status: sentAt ? "sent" : unsent, problem };
    });
    return {
      id,
      kind,
      name,
      host,
      muted: TOPICS.filter((topic) => stored("texts", muted).includes(topic)),
      clients: stored("texts", clients),
      recent,
    };
  });
  const ofAgents = (await db.agent.groupBy({ by: ["client"] })).flatMap(({ client }) => client ?? []);
  const clients = [...new Set([...ofAgents, ...channels.flatMap((channel) => channel.clients ?? [])])];
  return { channels, clients: clients.sort((a, b) => a.localeCompare(b)), linksTo: publicUrl() };
}
