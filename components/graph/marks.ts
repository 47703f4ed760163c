import type { FieldChange } from "@/lib/engine/workflow/diff";
import { SPEAKING_TYPES, type Workflow, type WorkflowEdge, type WorkflowNode } from "@/lib/engine/workflow/schema";
import type { Traffic } from "@/lib/features/goals/overview-view";
import type { Evidence } from "@/lib/features/inbox/failure-view";
import type { CardMarks } from "./node-card";
import type { EDGE_LOOKS } from "./route-edge";

/** What is drawn over a workflow. */
export type Overlay = {
  /** A failed call's path, and what is to blame. */
  evidence?: Evidence;
  /** Wrong answers by node id. */
  heat?: Record<string, number>;
  traffic?: Traffic;
  /** The patch whose nodes and edges are marked. */
  patch?: { letter: string; changes: Pick<FieldChange, "kind" | "id">[] };
  selected?: string | null;
  /** The ids of the edges that scenarios cover. */
  covered?: string[];
};

export function changes({ patch }: Overlay, kind: FieldChange["kind"], id?: string): boolean {
  return patch?.changes.some((change) => change.kind === kind && (id === undefined || change.id === id)) ?? false;
}

/** An id is the designer's own text, and may be that of something that every object has. */
export function entryFor<Value>(byId: Record<string, Value> | undefined, id: string): Value | undefined {
  return byId && Object.hasOwn(byId, id) ? byId[id] : undefined;
}

export const wrongAnswersAt = (heat: Overlay["heat"], id: string): number => entryFor(heat, id) ?? 0;

export function cardMarks(workflow: Workflow, node: WorkflowNode, overlay: Overlay): CardMarks {
  const { evidence, heat = {}, patch, selected } = overlay;
  const cause = evidence?.blame?.cause;
  const globalIsCause = workflow.nodes.some(({ id, type }) => type === "globalNode" && id === cause?.node);
  const speaks = SPEAKING_TYPES.some((type) => type === node.type);
  const marks = {
    rootCause: cause?.node === node.id,
    spoke: evidence?.speakingNode === node.id,
    shouldReach: cause?.kind === "route" && cause.shouldReach === node.id,
    step: (evidence?.path.nodes.indexOf(node.id) ?? -1) + 1 || null,
    selected: selected === node.id,
    changedBy: patch && changes(overlay, "node", node.id) ? patch.letter : null,
  };
  const count = wrongAnswersAt(heat, node.id);
  return {
    ...marks,
    heat: count > 0 ? { count, share: count / Math.max(...Object.values(heat)) } : null,
    left: entryFor(overlay.traffic?.left, node.id),
    inherits: globalIsCause && speaks && node.data.add_global_prompt !== false,
    dimmed: evidence !== undefined && !Object.values(marks).some(Boolean),
  };
}

export function edgeLook(edge: WorkflowEdge, overlay: Overlay): keyof typeof EDGE_LOOKS {
  const { evidence } = overlay;
  if (changes(overlay, "edge", edge.id)) return "changed";
  if (overlay.covered) return overlay.covered.includes(edge.id) ? "covered" : "uncovered";
  if (!evidence) return "plain";
  const cause = evidence.blame?.cause;
  if (cause?.kind === "route" && cause.edge === edge.id) return "blamed";
  return evidence.path.edges.includes(edge.id) ? "taken" : "dimmed";
}

/** The nodes to zoom to: those marked, the last step before the speaker, and the ends of a changed edge. */
export function nodesThatMatter({ edges }: Workflow, overlay: Overlay): string[] {
  if (!overlay.evidence) return [];
  const { blame, speakingNode, path } = overlay.evidence;
  const cause = blame?.cause;
  const other = cause?.kind === "route" ? cause.shouldReach : path.nodes[path.nodes.indexOf(speakingNode) - 1];
  const ends = edges.flatMap(({ id, source, target }) => (changes(overlay, "edge", id) ? [source, target] : []));
  return [...new Set([cause?.node, speakingNode, other, ...ends])].filter((id) => typeof id === "string");
}
