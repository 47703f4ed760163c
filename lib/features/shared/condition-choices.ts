import type { Scenario } from "@/lib/engine/calls/scenario";
import type { Agent } from "@/lib/engine/replay/agent";
import { unknownToolIds, withInferredTools } from "@/lib/engine/replay/infer-tools";
import { variablesOf } from "@/lib/engine/workflow/extraction";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import { attachedDocuments, nodeName, speaks } from "@/lib/engine/workflow/graph";
import type { Workflow, WorkflowEdge } from "@/lib/engine/workflow/schema";
import { toolsOn } from "@/lib/engine/workflow/tools";
import type { Queries } from "@/lib/store/database";
import { setupOf } from "@/lib/store/queries/agents";
import type { Version } from "@/lib/store/queries/versions";
import { callsOnRecord } from "./calls-on-record";
/** What the condition of a goal or a scenario can name. */
export type Subject = Pick<Agent, "workflow" | "tools">;

/** Calls are read only where the workflow carries a tool that the agent's list lacks. */
export async function subjectOf(
  db: Queries,
  { agentId, workflow }: Pick<Version, "agentId" | "workflow">,
  scenarios: Scenario[] = [],
): Promise<Subject> {
  const subject = { workflow, tools: (await setupOf(db, agentId)).tools };
  const isListed = workflow.nodes.every(({ id }) => unknownToolIds(subject, id).length === 0);
  return isListed ? subject : withInferredTools(subject, await callsOnRecord(db, agentId, scenarios));
}

export function edgeTitle(workflow: Workflow, { source, target, data }: WorkflowEdge): string {
  return `${nodeName(workflow, source)} → ${nodeName(workflow, target)} (${data.label})`;
}

type Choice = [value: string, text: string];

export type ConditionChoices = Record<"node" | "tool" | "variable" | "edge", Choice[]>;

export function choicesOf({ workflow, tools }: Subject): ConditionChoices {
  const nodes = workflow.nodes.filter(speaks);
  const named = (names: string[]): Choice[] => [...new Set(names)].map((name) => [name, name]);
  const lookup: Choice[] =
    attachedDocuments(workflow).length > 0 ? [[LOOKUP_FUNCTION, "The knowledge base lookup"]] : [];
  return {
    node: nodes.map(({ id, data }) => [id, data.name]),
    tool: [...named(nodes.flatMap((node) => toolsOn(node, tools)).map(({ name }) => name)), ...lookup],
    variable: named(nodes.flatMap(variablesOf).map(({ name }) => name)),
    edge: workflow.edges.map((edge) => [edge.id, edgeTitle(workflow, edge)]),
  };
}
