import { versionOf } from "@/lib/dograh/connect";
import { listWorkflows } from "@/lib/dograh/library";
import { newerThanTested } from "@/lib/dograh/tested-version";
import { testMessage } from "@/lib/features/alerts/channels";
import { postMessage } from "@/lib/features/alerts/post-message";
import type { Keys } from "@/lib/store/database";
import { clientOf } from "@/lib/store/queries/dograh-link";
import { type Finding, tried } from "./finding";

export async function checkDograh({ db, secret }: Keys): Promise<Finding[]> {
  const connections = await db.connection.findMany({
    include: { links: { include: { agent: { select: { name: true } } } } },
  });
  const checks = connections.map((connection) =>
    tried("Dograh", async () => {
      const dograh = clientOf(secret, connection);
      const workflows = await listWorkflows(dograh);
      const lost = connection.links.filter(({ workflowId }) => !workflows.some(({ id }) => id === workflowId));
      if (lost.length > 0)
        throw new Error(`${connection.url} no longer has ${lost.map(({ agent }) => agent.name).join(", ")}.`);
      const sound = `${connection.url} accepts the key, and has every connected agent.`;
      const newer = newerThanTested(await versionOf(dograh));
      return newer ? { status: "note", message: `${sound} ${newer}` } : sound;
    }),
  );
  return Promise.all(checks);
}

/** Only a message tests a channel, and people would see it, so that is done when asked. */
export async function checkChannels({ db, secret }: Keys, send: boolean): Promise<Finding[]> {
  const channels = await db.channel.findMany({ include: { alerts: { orderBy: { createdAt: "desc" }, take: 1 } } });
  const checks = channels.map((channel) =>
    tried(`alerts to ${channel.name}`, async () => {
      if (send) {
        const failed = await postMessage(secret, channel, testMessage());
        if (!failed) return `${channel.host} took a test message.`;
        return { status: failed.waitMs === null ? "fault" : "unknown", message: failed.problem };
      }
      const [latest] = channel.alerts;
      if (latest?.problem && !latest.sentAt)
        return { status: latest.dueAt ? "unknown" : "fault", message: `The latest alert failed. ${latest.problem}` };
      return { status: "note", message: "Not tested. Add --send-alerts to send it a message." };
    }),
  );
  return Promise.all(checks);
}
