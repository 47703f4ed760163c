import { findNode } from "@/lib/engine/workflow/graph";
import type { Workflow, WorkflowEdge } from "@/lib/engine/workflow/schema";

/** Pairs each new item with an old one, by the first of `likenesses` in which they agree. Answers by the new one's id. */
function oldIds<T extends { id: string }>(
  old: T[],
  made: T[],
  likenesses: ((item: T) => string)[],
): Map<string, string> {
  const ids = new Map<string, string>();
  const left = new Set(old);
  for (const likeness of likenesses) {
    for (const item of made.filter(({ id }) => !ids.has(id))) {
      const twin = [...left].find((each) => likeness(each) === likeness(item));
      if (twin && left.delete(twin)) ids.set(item.id, twin.id);
    }
  }
  return ids;
}

/** The candidate under the live version's ids. The editor gives a new one to a node or a route that is drawn again. */
export function withLiveIds(live: Workflow, candidate: Workflow): Workflow {
  const nodeIds = oldIds(
    live.nodes.filter(({ id }) => !findNode(candidate, id)),
    candidate.nodes.filter(({ id }) => !findNode(live, id)),
    [({ type, data }) => `${type} ${data.name}`, ({ type, data }) => `${type} ${data.prompt}`],
  );
  const idOf = (id: string): string => nodeIds.get(id) ?? id;
  const edges = candidate.edges.map((edge) => ({ ...edge, source: idOf(edge.source), target: idOf(edge.target) }));
  const ends = ({ source, target }: WorkflowEdge): string => JSON.stringify([source, target]);
  const edgeIds = oldIds(live.edges, edges, [
    (edge) => ends(edge) + edge.id,
    (edge) => ends(edge) + edge.data.label,
    ends,
  ]);
  const taken = new Set(live.edges.map(({ id }) => id));
  return {
    ...candidate,
    nodes: candidate.nodes.map((node) => ({ ...node, id: idOf(node.id) })),
    // A route that leads elsewhere under its old id is another route.
    edges: edges.map((edge) => ({
      ...edge,
      id: edgeIds.get(edge.id) ?? (taken.has(edge.id) ? `${edge.id}'` : edge.id),
    })),
  };
}
