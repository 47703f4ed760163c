import type { Evidence } from "@/lib/store/views/failure-view";
import { SPEAKING_TYPES, type Workflow, type WorkflowEdge, type WorkflowNode } from "@/lib/workflow/schema";
import type { CardMarks } from "./node-card";
import type { EDGE_LOOKS } from "./route-edge";

export function cardMarks(workflow: Workflow, node: WorkflowNode, evidence?: Evidence): CardMarks {
  const cause = evidence?.blame?.cause;
  const globalIsCause = workflow.nodes.some(({ id, type }) => type === "globalNode" && id === cause?.node);
  const speaks = SPEAKING_TYPES.some((type) => type === node.type);
  const marks = {
    rootCause: cause?.node === node.id,
    spoke: evidence?.speakingNode === node.id,
    shouldReach: cause?.kind === "route" && cause.shouldReach === node.id,
    step: (evidence?.path.nodes.indexOf(node.id) ?? -1) + 1 || null,
  };
  return {
    ...marks,
    inherits: globalIsCause && speaks && node.data.add_global_prompt !== false,
    dimmed: evidence !== undefined && !Object.values(marks).some(Boolean),
  };
}

export function edgeLook(edge: WorkflowEdge, evidence?: Evidence): keyof typeof EDGE_LOOKS {
  if (!evidence) return "plain";
  const cause = evidence.blame?.cause;
  if (cause?.kind === "route" && cause.edge === edge.id) return "blamed";
  return evidence.path.edges.includes(edge.id) ? "taken" : "dimmed";
}

/** The nodes to zoom to: those marked, and the last step before the speaker. */
export function nodesThatMatter({ blame, speakingNode, path }: Evidence): string[] {
  const cause = blame?.cause;
  const other = cause?.kind === "route" ? cause.shouldReach : path.nodes[path.nodes.indexOf(speakingNode) - 1];
  return [cause?.node, speakingNode, other].filter((id) => typeof id === "string");
}
