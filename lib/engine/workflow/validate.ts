import { describeIssue, isRecord } from "@/lib/base/parse-json";
import { edgeFunctionName } from "./function-names";
import { edgesFrom, findNode, isUnknown, speaks } from "./graph";
import { type Workflow, type WorkflowNode, workflowSchema } from "./schema";

export type WorkflowProblem = { place: string; problem: string };

const SINGLE_TYPES = ["startCall", "globalNode", "trigger", "tuner", "noveum", "paygent"];

/** Why Dograh would refuse to publish this definition, and duplicate ids, which it overlooks. */
export function workflowProblems(definition: Record<string, unknown>): WorkflowProblem[] {
  const parsed = workflowSchema.safeParse(definition);
  if (!parsed.success) {
    return parsed.error.issues.map((issue) => {
      const [list, index] = issue.path;
      if (typeof index !== "number") return { place: "the workflow", problem: describeIssue(issue) };
      const item = (definition[String(list)] as unknown[])[index];
      return { place: placeOf(list === "nodes" ? "node" : "edge", item, index), problem: describeIssue(issue, 2) };
    });
  }
  return [...idProblems(parsed.data), ...edgeProblems(parsed.data), ...nodeProblems(parsed.data)];
}

function placeOf(kind: "node" | "edge", item: unknown, index = 0): string {
  const { id, data } = isRecord(item) ? item : ({} as Record<string, unknown>);
  const name = isRecord(data) ? (data.name ?? data.label) : undefined;
  return `${kind} ${id === undefined ? `number ${index + 1}` : `"${id}"`}${name ? ` (${name})` : ""}`;
}

function* repeats<T>(items: T[], keyOf: (item: T) => string): Generator<T> {
  const seen = new Set<string>();
  for (const item of items) {
    if (seen.has(keyOf(item))) yield item;
    seen.add(keyOf(item));
  }
}

function* idProblems(workflow: Workflow): Generator<WorkflowProblem> {
  for (const node of repeats(workflow.nodes, ({ id }) => id)) {
    yield { place: placeOf("node", node), problem: "another node has the same id" };
  }
  for (const edge of repeats(workflow.edges, ({ id }) => id)) {
    yield { place: placeOf("edge", edge), problem: "another edge has the same id" };
  }
}

function* edgeProblems(workflow: Workflow): Generator<WorkflowProblem> {
  for (const edge of workflow.edges) {
    const place = placeOf("edge", edge);
    const source = findNode(workflow, edge.source);
    const target = findNode(workflow, edge.target);
    if (!source) yield { place, problem: `its source, node "${edge.source}", does not exist` };
    else if (!["startCall", "agentNode", "trigger"].includes(source.type) && !isUnknown(source)) {
      yield { place, problem: `it leaves ${placeOf("node", source)}, and a ${source.type} cannot have outgoing edges` };
    }
    if (!target) yield { place, problem: `its target, node "${edge.target}", does not exist` };
    else if (!needsIncomingEdge(target) && !isUnknown(target)) {
      yield { place, problem: `it enters ${placeOf("node", target)}, and a ${target.type} cannot have incoming edges` };
    }
  }
  for (const node of workflow.nodes) {
    for (const edge of repeats(edgesFrom(workflow, node.id), edgeFunctionName)) {
      const problem = `its label gives the function name ${edgeFunctionName(edge)}, as another edge of its node does`;
      yield { place: placeOf("edge", edge), problem };
    }
  }
}

function needsIncomingEdge(node: WorkflowNode): boolean {
  return node.type === "agentNode" || node.type === "endCall";
}

function* nodeProblems(workflow: Workflow): Generator<WorkflowProblem> {
  if (!workflow.nodes.some((node) => node.type === "startCall")) {
    yield { place: "the workflow", problem: "it has no start node (type startCall)" };
  }
  const singles = workflow.nodes.filter((node) => SINGLE_TYPES.includes(node.type));
  for (const node of repeats(singles, ({ type }) => type)) {
    yield { place: placeOf("node", node), problem: `a workflow can have at most one ${node.type}` };
  }
  const entered = new Set(workflow.edges.map((edge) => edge.target));
  for (const node of workflow.nodes) {
    const place = placeOf("node", node);
    if ((speaks(node) || node.type === "globalNode") && !node.data.prompt?.trim()) {
      yield { place, problem: "its prompt is missing or blank" };
    }
    if (needsIncomingEdge(node) && !entered.has(node.id)) yield { place, problem: "it has no incoming edge" };
    if (node.type === "trigger" && !/^[\w-]{0,36}$/.test(node.data.trigger_path ?? "")) {
      yield { place, problem: "its trigger_path must be at most 36 letters, digits, dashes and underscores" };
    }
  }
}
