import { withoutCards } from "@/lib/base/privacy/cards";
import { Refusal } from "@/lib/base/refusal";
import type { SourceFile } from "@/lib/base/source-file";
import type { AgentRule } from "@/lib/engine/check/goals/rule-outcomes";
import type { Upload } from "@/lib/engine/check/senso/upload-knowledge";
import type { Choice } from "@/lib/engine/knowledge/choices";
import type { ToolSample } from "@/lib/engine/replay/agent";
import type { Goal } from "@/lib/engine/workflow/goals";
import type { NodeRule } from "@/lib/engine/workflow/node-rules";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Tool } from "@/lib/engine/workflow/tools";
import type { Queries } from "@/lib/store/database";
import type { Prisma, SensoScope } from "@/lib/store/generated/client";
import { hashOf } from "@/lib/store/hash";
import { stored } from "@/lib/store/stored/stored";
import { contentOf } from "./documents";

export type NewAgent = {
  name: string;
  workflow: Workflow;
  tools: Tool[];
  documents: SourceFile[];
  rules?: string[];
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
      rules: JSON.stringify(agent.rules ?? []),
      versions: { create: { number: 1, definition: JSON.stringify(agent.workflow), hash: hashOf(agent.workflow) } },
      documents: { create: agent.documents.map((file) => ({ ...contentOf(file), number: 1 })) },
    },
  });
  return id;
}

export async function agentName(db: Queries, agentId: string): Promise<string> {
  const agent = await db.agent.findUnique({ where: { id: agentId }, select: { name: true } });
  if (!agent) throw new Refusal("This agent no longer exists.");
  return agent.name;
}

export async function isConnected(db: Queries, agentId: string): Promise<boolean> {
  return (await db.dograhLink.count({ where: { agentId } })) > 0;
}

export async function findAgentByOrigin(db: Queries, origin: string): Promise<string | undefined> {
  return (await db.agent.findUnique({ where: { origin }, select: { id: true } }))?.id;
}

/** What an agent has besides its versions and documents. */
export type AgentSetup = {
  tools: Tool[];
  rules: string[];
  /** The rules from its prompts that a person kept. */
  nodeRules: NodeRule[];
  goals: Goal[];
  senso: SensoScope;
  sensoUploads: Upload[];
  toolSamples: ToolSample[];
  choices: Choice[];
  sampleRate: number;
  revision: number;
};

export async function setupOf(db: Queries, agentId: string): Promise<AgentSetup> {
  const row = await db.agent.findUnique({ where: { id: agentId } });
  if (!row) throw new Refusal("This agent no longer exists.");
  const { tools, rules, senso, sensoUploads, toolSamples, sampleRate, revision } = row;
  return {
    tools: stored("tools", tools),
    rules: stored("texts", rules),
    nodeRules: stored("promptRules", row.promptRules).flatMap(({ state, ...rule }) => (state === "kept" ? rule : [])),
    goals: stored("goals", row.goals),
    senso,
    sensoUploads: stored("sensoUploads", sensoUploads),
    toolSamples: stored("toolSamples", toolSamples),
    choices: stored("choices", row.choices),
    sampleRate,
    revision,
  };
}

/** Those that people wrote, and then those that they kept. */
export function rulesOf({ rules, nodeRules }: Pick<AgentSetup, "rules" | "nodeRules">): AgentRule[] {
  return [...rules.map((text) => ({ text })), ...nodeRules];
}

export const ruleTextsOf = (setup: AgentSetup): string[] => [...new Set(rulesOf(setup).map(({ text }) => text))];

/** For a change to what answers are judged by. Earlier repairs then no longer vouch for their patches. */
export async function reviseAgent(
  db: Queries,
  agentId: string,
  data: Pick<Prisma.AgentUpdateInput, "rules" | "promptRules" | "goals" | "senso" | "tools" | "toolSamples"> = {},
): Promise<void> {
  await db.agent.update({ where: { id: agentId }, data: { ...data, revision: { increment: 1 } } });
  if (data.rules || data.promptRules || data.goals || data.tools)
    await db.call.updateMany({ where: { labelled: true, agentId }, data: { labelled: false } });
}

export async function setRules(db: Queries, agentId: string, written: string[]): Promise<void> {
  const rules = JSON.stringify([...new Set(written.filter(Boolean).map((rule) => withoutCards(rule)))]);
  if (JSON.stringify((await setupOf(db, agentId)).rules) !== rules) await reviseAgent(db, agentId, { rules });
}

export async function setSensoScope(db: Queries, agentId: string, senso: SensoScope): Promise<void> {
  if ((await setupOf(db, agentId)).senso !== senso) await reviseAgent(db, agentId, { senso });
}

export async function saveSensoUploads(db: Queries, agentId: string, uploads: Upload[]): Promise<void> {
  await db.agent.update({ where: { id: agentId }, data: { sensoUploads: JSON.stringify(uploads) } });
}

export async function deleteAgent(db: Queries, agentId: string): Promise<void> {
  await db.agent.delete({ where: { id: agentId } });
}

export async function setOrigin(db: Queries, agentId: string, origin: string): Promise<void> {
  await db.agent.update({ where: { id: agentId }, data: { origin } });
}

export type Lock = { id: string; text: string; by: string };

export function locksOf(db: Queries, agentId: string): Promise<Lock[]> {
  return db.lockedPassage.findMany({ where: { agentId }, omit: { agentId: true }, orderBy: { id: "asc" } });
}

export async function lockedTexts(db: Queries, agentId: string): Promise<string[]> {
  return (await locksOf(db, agentId)).map(({ text }) => text);
}
