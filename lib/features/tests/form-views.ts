import type { Scenario } from "@/lib/engine/calls/scenario";
import { variablesOf } from "@/lib/engine/workflow/extraction";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import { attachedDocuments, nodeName, speaks } from "@/lib/engine/workflow/graph";
import type { Workflow, WorkflowEdge } from "@/lib/engine/workflow/schema";
import { toolsOn } from "@/lib/engine/workflow/tools";
import type { PatchChoice } from "@/lib/features/ask/ask-view";
import { patchChoices } from "@/lib/features/ask/ask-view";
import type { Queries } from "@/lib/store/database";
import { isConnected } from "@/lib/store/queries/agents";
import { liveVersions } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import { liveSubject } from "./save-scenarios";
import type { Subject } from "./subject";

export function edgeTitle(workflow: Workflow, { source, target, data }: WorkflowEdge): string {
  return `${nodeName(workflow, source)} → ${nodeName(workflow, target)} (${data.label})`;
}

type Choice = [value: string, text: string];

export type ScenarioView = {
  /** Null for one that is yet to be written. */
  scenario: Scenario | null;
  /** What the live version has for a condition to name. */
  choices: Record<"node" | "tool" | "variable" | "edge", Choice[]>;
};

function choicesOf({ workflow, tools }: Subject): ScenarioView["choices"] {
  const nodes = workflow.nodes.filter(speaks);
  const named = (names: string[]): Choice[] => [...new Set(names)].map((name) => [name, name]);
  const lookup =
    attachedDocuments(workflow).length > 0 ? [[LOOKUP_FUNCTION, "The knowledge base lookup"] as Choice] : [];
  return {
    node: nodes.map(({ id, data }) => [id, data.name]),
    tool: [...named(nodes.flatMap((node) => toolsOn(node, tools)).map(({ name }) => name)), ...lookup],
    variable: named(nodes.flatMap(variablesOf).map(({ name }) => name)),
    edge: workflow.edges.map((edge) => [edge.id, edgeTitle(workflow, edge)]),
  };
}

export async function scenarioView(
  db: Queries,
  { agentId, scenario: id }: { agentId: string; scenario?: string },
): Promise<ScenarioView | null> {
  const row = id ? await db.scenario.findFirst({ where: { id, agentId } }) : undefined;
  if (row === null || !(await db.agent.count({ where: { id: agentId } }))) return null;
  return { scenario: stored("scenario", row?.body ?? null), choices: choicesOf(await liveSubject(db, agentId)) };
}

/** The newest, whose patches are offered. */
const MOST_REPAIRS = 10;

/** What scenarios can be run on. */
export type TargetsView = { live: number; connected: boolean; patches: PatchChoice[] };

export async function targetsView(db: Queries, { agentId }: { agentId: string }): Promise<TargetsView | null> {
  const live = (await liveVersions(db, [agentId])).get(agentId);
  if (!live) return null;
  const repairs = await db.repair.findMany({
    where: { failureId: { not: null }, baseVersion: { agentId, hash: live.hash } },
    select: { id: true },
    orderBy: { createdAt: "desc" },
    take: MOST_REPAIRS,
  });
  const generations = await db.generation.findMany({
    where: { repairId: { in: repairs.map(({ id }) => id) } },
    select: { id: true },
  });
  const patches = await patchChoices(db, { replacedBy: null, generationId: { in: generations.map(({ id }) => id) } });
  return { live: live.number, connected: await isConnected(db, agentId), patches };
}
