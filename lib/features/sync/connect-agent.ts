import { Refusal } from "@/lib/base/refusal";
import { listTools, listWorkflows } from "@/lib/dograh/library";
import { readVersions, type Versions } from "@/lib/dograh/versions";
import { recordVersions } from "@/lib/features/release/record-versions";
import type { Keys, Queries } from "@/lib/store/database";
import { audit } from "@/lib/store/queries/audit";
import { clientOf } from "@/lib/store/queries/dograh-link";
import { requireConnection } from "./connections";
import { saveTools } from "./refresh-agent";
import { startSync } from "./start-sync";

/** `documents` are the ids of those that become the first knowledge. `recipient` may be sent its transcripts. */
export type Choice = { connectionId: string; workflowId: number; documents: string[]; recipient?: string };

export const originOf = (url: string, workflowId: number): string => `dograh:${url}/workflow/${workflowId}`;

/** Adds the agent with its versions and tools, and queues its first sync. Doing it twice gives the same agent. */
export async function connectAgent({ db, secret }: Keys, choice: Choice, by: string): Promise<string> {
  const { connectionId, workflowId, documents, recipient: host } = choice;
  const connection = await requireConnection(db, connectionId);
  const dograh = clientOf(secret, connection);
  const [versions, tools, workflows] = await Promise.all([
    readVersions(dograh, workflowId),
    listTools(dograh),
    listWorkflows(dograh),
  ]);
  const name = workflows.find(({ id }) => id === workflowId)?.name;
  if (name === undefined) throw new Refusal(`Dograh no longer lists agent ${workflowId}.`);
  const origin = originOf(connection.url, workflowId);

  const agentId = await db.$transaction(async (tx) => {
    const linked = await tx.dograhLink.findFirst({ where: { agent: { origin } } });
    if (linked) return linked.agentId;
    const agentId =
      (await formerAgent(tx, origin, versions)) ?? (await tx.agent.create({ data: { name, origin, tools: "[]" } })).id;
    await tx.dograhLink.create({
      data: { agentId, connectionId, workflowId, documentsToAdopt: JSON.stringify(documents) },
    });
    if (host)
      await tx.recipient.upsert({ where: { agentId_host: { agentId, host } }, create: { agentId, host }, update: {} });
    await recordVersions(tx, agentId, versions);
    await saveTools(tx, agentId, versions, tools);
    const summary = `Connected ${name} from Dograh at ${connection.url}.${host ? ` ${host} may receive its transcripts.` : ""}`;
    await audit(tx, { kind: "connection", agentId, by, summary, path: `/agents/${agentId}` });
    return agentId;
  });
  await startSync(db, agentId);
  return agentId;
}

/** An agent that was disconnected goes on where it left off, unless it holds a version that Dograh never had. */
async function formerAgent(tx: Queries, origin: string, { live, older }: Versions): Promise<string | null> {
  const versions = { select: { dograhId: true, createdAt: true } };
  const agent = await tx.agent.findUnique({ where: { origin }, select: { id: true, versions } });
  if (!agent) return null;
  // The time tells this Dograh from a new installation at the same address, whose ids start again.
  const isDograhs = ({ dograhId, createdAt }: (typeof agent.versions)[number]): boolean =>
    [live, ...older].some(
      ({ id, published_at }) => id === dograhId && (!published_at || Date.parse(published_at) === Number(createdAt)),
    );
  if (agent.versions.every(isDograhs)) return agent.id;
  await tx.agent.update({ where: { id: agent.id }, data: { origin: null } });
  return null;
}
