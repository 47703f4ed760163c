import { z } from "zod";
import { MAX_LINE_LENGTH } from "@/lib/base/limits";
import { nodesExtracting, variablesOf } from "./extraction";
import { LOOKUP_FUNCTION, toolFunctionName } from "./function-names";
import { findNode, nodeName, nodeOf, speaks } from "./graph";
import type { Workflow, WorkflowNode } from "./schema";
import type { Tool } from "./tools";
import { toolsOn } from "./tools";

const name = z.string().trim().min(1).max(MAX_LINE_LENGTH);

/** Something that is true of a call, or is not. A node goes by its id or its name, and an edge by its id. */
export const conditionSchema = z.union(
  [
    z.strictObject({ node: name }),
    z.strictObject({ tool: name }),
    z.strictObject({ variable: name }),
    z.strictObject({ question: name }),
    z.strictObject({ edge: name }),
  ],
  { error: 'give exactly one of "node", "tool", "variable", "question" and "edge", with a text' },
);

export type Condition = z.infer<typeof conditionSchema>;

/** An id outranks a name, and several nodes may share a name. */
export function nodesNamed(workflow: Workflow, named: string): WorkflowNode[] {
  const byId = findNode(workflow, named);
  return byId ? [byId] : workflow.nodes.filter(({ data }) => data.name.trim().toLowerCase() === named.toLowerCase());
}

/** A tool goes by its name in Dograh's editor, or by that of its function. */
export const isToolNamed = (functionName: string, named: string): boolean =>
  functionName === named || toolFunctionName(functionName) === toolFunctionName(named);

/** The nodes on which a call can come to meet the condition. */
export function nodesFor(condition: Condition, workflow: Workflow, tools: Tool[]): WorkflowNode[] {
  if ("node" in condition) return nodesNamed(workflow, condition.node).filter(speaks);
  if ("variable" in condition) return nodesExtracting(workflow, condition.variable);
  if ("edge" in condition)
    return workflow.edges.flatMap(({ id, source }) => (id === condition.edge ? nodeOf(workflow, source) : []));
  if ("question" in condition) return [];
  return workflow.nodes.filter((node) =>
    functionsNamedOn(node, tools).some((each) => isToolNamed(each, condition.tool)),
  );
}

function functionsNamedOn(node: WorkflowNode, tools: Tool[]): string[] {
  return [
    ...(node.data.document_uuids?.length ? [LOOKUP_FUNCTION] : []),
    ...toolsOn(node, tools).map(({ name }) => name),
  ];
}

const MOST_LISTED = 20;

function choices(names: string[]): string {
  const listed = [...new Set(names)].slice(0, MOST_LISTED).map((each) => `"${each}"`);
  return listed.length > 0 ? `It has ${listed.join(", ")}.` : "It has none.";
}

export function hasUnlistedTools({ nodes }: Workflow, tools: Tool[]): boolean {
  const listed = new Set(tools.flatMap(({ ids }) => ids));
  return nodes.some(({ data }) => data.tool_uuids?.some((id) => !listed.has(id)));
}

/** Why no call of this workflow could ever meet the condition, if that is so. `called` are tools that calls show. */
export function problemWith(
  condition: Condition,
  workflow: Workflow,
  tools: Tool[],
  called: string[] = [],
): string | null {
  if ("question" in condition || nodesFor(condition, workflow, tools).length > 0) return null;
  const { nodes, edges } = workflow;
  if ("node" in condition)
    return `the workflow has no node "${condition.node}" that a call can reach. ${choices(nodes.filter(speaks).map(({ data }) => data.name))}`;
  if ("edge" in condition) return `the workflow has no edge "${condition.edge}". ${choices(edges.map(({ id }) => id))}`;
  if ("variable" in condition)
    return `the workflow extracts no variable "${condition.variable}". ${choices(nodes.flatMap(variablesOf).map(({ name }) => name))}`;
  if (called.some((each) => isToolNamed(each, condition.tool))) return null;
  return hasUnlistedTools(workflow, tools)
    ? `no tool "${condition.tool}" is known. An export does not name its tools, so give Dograh's list of tools too.`
    : `the workflow has no tool "${condition.tool}". ${choices(nodes.flatMap((node) => functionsNamedOn(node, tools)))}`;
}

/** What a call does to meet it, as an order: "call book_appointment". Failures are keyed by the form with bare names. */
export function describeCondition(
  condition: Condition,
  workflow?: Workflow,
  called = (name: string): string => name,
): string {
  if ("tool" in condition) return `call ${condition.tool}`;
  if ("variable" in condition) return `collect ${condition.variable}`;
  if ("question" in condition) return `earn a yes to “${condition.question}”`;
  if ("node" in condition)
    return `go on to ${called((workflow && nodesNamed(workflow, condition.node)[0]?.data.name) || condition.node)}`;
  const edge = workflow?.edges.find(({ id }) => id === condition.edge);
  return workflow && edge
    ? `go from ${called(nodeName(workflow, edge.source))} to ${called(nodeName(workflow, edge.target))}`
    : `take the edge ${condition.edge}`;
}
