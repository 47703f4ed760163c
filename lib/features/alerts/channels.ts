import { randomUUID } from "node:crypto";
import type { z } from "zod";
import { Refusal } from "@/lib/base/refusal";
import { seal } from "@/lib/base/secret";
import type { Database, Keys, Queries } from "@/lib/store/database";
import type { Channel } from "@/lib/store/generated/client";
import { audit } from "@/lib/store/queries/audit";
import type { clientsSchema, newChannelSchema, topicsSchema } from "./channel-schemas";
import { newSigningKey } from "./formats";
import { postMessage } from "./post-message";
import { agentsHeardBy } from "./queue-alert";
import { TOPIC_TITLES } from "./topics";

const path = "/settings/alerts";

async function requireChannel(db: Queries, id: string): Promise<Channel> {
  const channel = await db.channel.findUnique({ where: { id } });
  if (!channel) throw new Refusal("This channel no longer exists.");
  return channel;
}

const describeClients = (clients: string[] | null): string =>
  clients ? `the agents of ${new Intl.ListFormat("en").format(clients)}` : "all agents";

/** Answers with a webhook's signing key, which is never shown again. */
export async function addChannel(
  { db, secret }: Keys,
  { kind, name, url, clients = null }: z.infer<typeof newChannelSchema>,
  by: string,
): Promise<{ channelId: string; signingKey: string | null }> {
  const signingKey = kind === "webhook" ? newSigningKey() : null;
  const { host } = new URL(url);
  const sealed = { sealedUrl: seal(secret, url), sealedSigningKey: signingKey && seal(secret, signingKey) };
  return db.$transaction(async (tx) => {
    const { id } = await tx.channel.create({
      data: { kind, name, host, clients: clients && JSON.stringify(clients), ...sealed },
    });
    await audit(tx, {
      kind: "settings",
      by,
      summary: `Added the alert channel ${name}, at ${host}, for ${describeClients(clients)}.`,
      path,
    });
    return { channelId: id, signingKey };
  });
}

export function muteTopics(
  db: Database,
  { channelId, muted }: z.infer<typeof topicsSchema>,
  by: string,
): Promise<void> {
  return db.$transaction(async (tx) => {
    const { name } = await requireChannel(tx, channelId);
    await tx.channel.update({ where: { id: channelId }, data: { muted: JSON.stringify(muted) } });
    const evidence = { "Not sent": muted.map((topic) => TOPIC_TITLES[topic]).join(", ") || "Nothing" };
    await audit(tx, {
      kind: "settings",
      by,
      summary: `Changed what the alert channel ${name} is sent.`,
      path,
      evidence,
    });
  });
}

/** What still waits for it, and is about anything else, is dropped. */
export function chooseClients(
  db: Database,
  { channelId, clients }: z.infer<typeof clientsSchema>,
  by: string,
): Promise<void> {
  return db.$transaction(async (tx) => {
    const { name } = await requireChannel(tx, channelId);
    const channel = await tx.channel.update({
      where: { id: channelId },
      data: { clients: clients && JSON.stringify(clients) },
    });
    if (clients) {
      const own = (await tx.agent.findMany({ where: agentsHeardBy(channel), select: { id: true } })).map(
        ({ id }) => id,
      );
      await tx.alert.deleteMany({
        where: { channelId, dueAt: { not: null }, OR: [{ agentId: null }, { agentId: { notIn: own } }] },
      });
    }
    await audit(tx, {
      kind: "settings",
      by,
      summary: `The alert channel ${name} now hears of ${describeClients(clients)}.`,
      path,
    });
  });
}

export function removeChannel(db: Database, channelId: string, by: string): Promise<void> {
  return db.$transaction(async (tx) => {
    const { name } = await requireChannel(tx, channelId);
    await tx.channel.delete({ where: { id: channelId } });
    await audit(tx, { kind: "settings", by, summary: `Removed the alert channel ${name}.`, path });
  });
}

export function testMessage(): Parameters<typeof postMessage>[2] {
  const text = "Alerts from Regraft will arrive here.";
  return { id: randomUUID(), topic: "test", agentId: null, text, path, createdAt: new Date() };
}

/** Sends at once. Once the channel takes it, the alerts that were waiting for it go too. */
export async function testChannel({ db, secret }: Keys, channelId: string): Promise<void> {
  const message = testMessage();
  const failed = await postMessage(secret, await requireChannel(db, channelId), message);
  if (failed) throw new Refusal(failed.problem);
  await db.alert.create({ data: { ...message, channelId, attempts: 1, sentAt: new Date() } });
  await db.alert.updateMany({ where: { channelId, dueAt: { not: null } }, data: { dueAt: new Date() } });
}
