import { MarkerType } from "@xyflow/react";
import { required } from "@/lib/base/invariant";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { EDGE_LOOKS, weightOf } from "./edge-looks";
import type { Layout } from "./layout";
import { cardMarks, edgeLook, entryFor, type Overlay } from "./marks";
import type { CardNode } from "./node-card";
import type { RoutedEdge } from "./route-edge";

export function elementsOf(
  workflow: Workflow,
  { cards, routes }: Layout,
  overlay: Overlay,
): { nodes: CardNode[]; edges: RoutedEdge[] } {
  const nodes = workflow.nodes.map((node): CardNode => {
    const { x, y, ...size } = required(cards.get(node.id), "the card");
    return {
      id: node.id,
      type: "card",
      position: { x, y },
      ...size,
      data: { node, marks: cardMarks(workflow, node, overlay) },
    };
  });
  const most = Math.max(...Object.values(overlay.traffic?.edges ?? {}).map(({ value }) => value));
  const edges = workflow.edges.map((edge): RoutedEdge => {
    const look = edgeLook(edge, overlay);
    const markerEnd = {
      type: MarkerType.ArrowClosed,
      color: EDGE_LOOKS[look].colour,
      markerUnits: "userSpaceOnUse",
      width: 30,
      height: 30,
    };
    const count = entryFor(overlay.traffic?.edges, edge.id);
    const calls = count && { ...count, share: count.value / most };
    const data = { edge, look, calls, route: required(routes.get(edge.id), "the route") };
    return { id: edge.id, source: edge.source, target: edge.target, type: "routed", markerEnd, data };
  });
  const depth = (edge: RoutedEdge): number => weightOf(edge.data?.look ?? "plain");
  return { nodes, edges: edges.sort((a, b) => depth(a) - depth(b)) };
}
