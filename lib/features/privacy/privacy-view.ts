import { Refusal } from "@/lib/base/refusal";
import type { Keys } from "@/lib/store/database";
import { MADE_UP } from "@/lib/store/queries/recipients";
import { modelSettings } from "@/lib/store/settings/job-settings";
import { modelHost, secondOpinionHost } from "@/lib/store/settings/outside-services";

export type Service = { host: string; use: "models" | "second opinion" | "unused"; allowed: boolean };

export type AgentRecipients = { id: string; name: string; services: Service[]; senso: boolean; dograh: string | null };

async function servicesInUse(keys: Keys): Promise<Omit<Service, "allowed">[]> {
  try {
    const settings = await modelSettings(keys);
    const hosts = [
      ["models", modelHost(settings)],
      ["second opinion", secondOpinionHost(settings)],
    ] as const;
    return hosts.flatMap(([use, host]) => (host ? { host, use } : []));
  } catch (error) {
    // With a key that cannot be unsealed nothing is sent, and the pages must open so that it can be entered again.
    if (error instanceof Refusal) return [];
    throw error;
  }
}

/** For one agent, or for all that are not made up: each outside service that is set up or was allowed. */
export async function recipientsView(keys: Keys, agentId?: string): Promise<AgentRecipients[]> {
  const inUse = await servicesInUse(keys);
  const agents = await keys.db.agent.findMany({
    where: { id: agentId, NOT: MADE_UP },
    orderBy: { name: "asc" },
    select: {
      id: true,
      name: true,
      senso: true,
      recipients: true,
      link: { select: { connection: { select: { url: true } } } },
    },
  });
  return agents.map(({ id, name, senso, recipients, link }) => {
    const allowed = recipients.map(({ host }) => host);
    const unused = allowed.flatMap((host) =>
      inUse.some((each) => each.host === host) ? [] : { host, use: "unused" as const },
    );
    const services = [...inUse, ...unused].map((service) => ({ ...service, allowed: allowed.includes(service.host) }));
    return { id, name, services, senso: senso !== "off", dograh: link && new URL(link.connection.url).host };
  });
}
