import type { SourceFile } from "@/lib/input/source-file";
import type { Workflow } from "@/lib/workflow/schema";
import type { Tool } from "@/lib/workflow/tools";
import type { Queries } from "./database";
import { fromJson, hashOf } from "./json";

export type NewAgent = {
  name: string;
  workflow: Workflow;
  tools: Tool[];
  documents: SourceFile[];
  origin?: string;
  recordedWith?: string;
};

export async function createAgent(db: Queries, agent: NewAgent): Promise<string> {
  const { id } = await db.agent.create({
    data: {
      name: agent.name,
      origin: agent.origin,
      recordedWith: agent.recordedWith,
      tools: JSON.stringify(agent.tools),
      versions: { create: { number: 1, definition: JSON.stringify(agent.workflow), hash: hashOf(agent.workflow) } },
      documents: { create: agent.documents.map(({ name, bytes }) => ({ name, bytes: new Uint8Array(bytes) })) },
    },
  });
  return id;
}

export async function findAgentByOrigin(db: Queries, origin: string): Promise<string | undefined> {
  return (await db.agent.findUnique({ where: { origin }, select: { id: true } }))?.id;
}

export async function toolsOf(db: Queries, agentId: string): Promise<Tool[]> {
  return fromJson((await db.agent.findUniqueOrThrow({ where: { id: agentId } })).tools);
}

export function documentsOf(db: Queries, agentId: string): Promise<SourceFile[]> {
  return db.document.findMany({ where: { agentId }, orderBy: { name: "asc" } });
}

export async function deleteAgent(db: Queries, agentId: string): Promise<void> {
  await db.agent.delete({ where: { id: agentId } });
}

export async function setOrigin(db: Queries, agentId: string, origin: string): Promise<void> {
  await db.agent.update({ where: { id: agentId }, data: { origin } });
}
