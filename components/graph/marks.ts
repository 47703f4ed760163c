import type { FieldChange } from "@/lib/engine/workflow/diff";
import { SPEAKING_TYPES } from "@/lib/engine/workflow/node-types";
import type { Workflow, WorkflowEdge, WorkflowNode } from "@/lib/engine/workflow/schema";
import type { Traffic } from "@/lib/features/goals/overview-view";
import type { Evidence } from "@/lib/features/inbox/failure-view";
import type { EdgeLook } from "./edge-looks";
import type { CardMarks } from "./node-card";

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

export function edgeLook(edge: WorkflowEdge, overlay: Overlay): EdgeLook {
  const { evidence } = overlay;
  if (changes(overlay, "edge", edge.id)) return "changed";
  if (overlay.covered) return overlay.covered.includes(edge.id) ? "covered" : "uncovered";
  if (!evidence) return "plain";
  const cause = evidence.blame?.cause;
  if (cause?.kind === "route" && cause.edge === edge.id) return "blamed";
  return evidence.path.edges.includes(edge.id) ? "taken" : "dimmed";
}

/** The call's path in order, and then whatever else is marked: by the root cause, or by the patch. */
export function nodesThatMatter({ nodes, edges }: Workflow, overlay: Overlay): string[] {
  if (!overlay.evidence) return [];
  const { blame, speakingNode, path } = overlay.evidence;
  const cause = blame?.cause;
  const ids = new Set([
    ...path.nodes,
    cause?.node,
    speakingNode,
    ...edges.flatMap((edge) => (edgeLook(edge, overlay) === "dimmed" ? [] : [edge.source, edge.target])),
    cause?.kind === "route" && cause.shouldReach,
    ...nodes.map(({ id }) => changes(overlay, "node", id) && id),
  ]);
  return [...ids].flatMap((id) => nodes.find((node) => node.id === id)?.id ?? []);
}
