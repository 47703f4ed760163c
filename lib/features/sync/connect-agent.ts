import { Refusal } from "@/lib/base/refusal";
import { listTools, listWorkflows } from "@/lib/dograh/library";
import { readVersions } from "@/lib/dograh/versions";
import { recordVersions } from "@/lib/features/release/record-versions";
import type { Keys } from "@/lib/store/database";
import { audit } from "@/lib/store/queries/audit";
import { clientOf } from "@/lib/store/queries/dograh-link";
import { requireConnection } from "./connections";
import { agentWith, carryOver } from "./known-again";
import { saveTools } from "./refresh-agent";
import { startSync } from "./start-sync";

/** `documents` are the ids of those that become the first knowledge. `recipient` may be sent its transcripts. */
export type Choice = { connectionId: string; workflowId: number; documents: string[]; recipient?: string };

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

  const agentId = await db.$transaction(async (tx) => {
    const known = await agentWith(tx, versions);
    const linked = known?.isLinked
      ? known.id
      : (await tx.dograhLink.findFirst({ where: { connectionId, workflowId } }))?.agentId;
    if (linked) return linked;
    // One that was disconnected goes on where it left off.
    const agentId = known?.isWhole ? known.id : (await tx.agent.create({ data: { name, tools: "[]" } })).id;
    if (known && !known.isWhole) await carryOver(tx, known.id, agentId);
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
