import { Background, Controls, MarkerType, ReactFlow } from "@xyflow/react";
import clsx from "clsx";
import { List } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { required } from "@/lib/input/invariant";
import type { Evidence } from "@/lib/store/views/failure-view";
import type { Workflow } from "@/lib/workflow/schema";
import { layOut } from "./layout";
import { Legend } from "./legend";
import { cardMarks, edgeLook, nodesThatMatter } from "./marks";
import { type CardNode, NodeCard } from "./node-card";
import { NodeList } from "./node-list";
import { EDGE_LOOKS, type RoutedEdge, RouteEdge } from "./route-edge";

const NODE_TYPES = { card: NodeCard };
const EDGE_TYPES = { routed: RouteEdge };
const FIT = { padding: "36px", maxZoom: 0.9 } as const;

function elementsOf(workflow: Workflow, evidence?: Evidence): { nodes: CardNode[]; edges: RoutedEdge[] } {
  const { cards, routes } = layOut(workflow);
  const nodes = workflow.nodes.map((node): CardNode => {
    const { x, y, ...size } = required(cards.get(node.id), "the card");
    return {
      id: node.id,
      type: "card",
      position: { x, y },
      ...size,
      data: { node, marks: cardMarks(workflow, node, evidence) },
    };
  });
  const edges = workflow.edges.map((edge): RoutedEdge => {
    const look = edgeLook(edge, evidence);
    const markerEnd = {
      type: MarkerType.ArrowClosed,
      color: EDGE_LOOKS[look].colour,
      markerUnits: "userSpaceOnUse",
      width: 30,
      height: 30,
    };
    const data = { edge, look, route: required(routes.get(edge.id), "the route") };
    return { id: edge.id, source: edge.source, target: edge.target, type: "routed", markerEnd, data };
  });
  // Marked edges come last, so that they lie on top where edges share a stretch.
  const order = Object.keys(EDGE_LOOKS);
  const depth = (edge: RoutedEdge): number => order.indexOf(edge.data?.look ?? "plain");
  return { nodes, edges: edges.sort((a, b) => depth(a) - depth(b)) };
}

type Props = { workflow: Workflow; evidence?: Evidence; className: string };

/** Read-only. With `evidence` it shows the failed call's path and what is to blame. */
export function WorkflowGraph({ workflow, evidence, className }: Props): ReactNode {
  const { nodes, edges } = useMemo(() => elementsOf(workflow, evidence), [workflow, evidence]);
  const [listed, setListed] = useState<string | null>(null);
  const [ownsWheel, setOwnsWheel] = useState(false);
  const focus = evidence && nodesThatMatter(evidence).map((id) => ({ id }));
  return (
    <section aria-label="Workflow graph" className={clsx("panel flex min-w-0 flex-col overflow-hidden", className)}>
      <div className="relative flex-1">
        <div className="absolute inset-0">
          <ReactFlow
            nodes={nodes}
            edges={edges}
            nodeTypes={NODE_TYPES}
            edgeTypes={EDGE_TYPES}
            fitView
            fitViewOptions={{ ...FIT, nodes: focus }}
            minZoom={0.05}
            forceColorMode="dark"
            nodesDraggable={false}
            nodesConnectable={false}
            nodesFocusable={false}
            edgesFocusable={false}
            elementsSelectable={false}
            zoomOnScroll={ownsWheel}
            preventScrolling={ownsWheel}
            onPointerDownCapture={() => setOwnsWheel(true)}
            onPointerLeave={() => setOwnsWheel(false)}
            onNodeClick={(_event, node) => setListed(node.id)}
          >
            <Background gap={16} />
            <Controls
              showInteractive={false}
              fitViewOptions={FIT}
              position="top-right"
              className="overflow-hidden rounded-lg border"
            />
          </ReactFlow>
        </div>
      </div>
      <footer className="flex flex-wrap items-center gap-x-4 gap-y-1 border-t px-3 py-2 text-xs text-muted">
        {evidence ? <Legend evidence={evidence} /> : "Click a node to read its prompt. Drag to move around."}
        <button
          type="button"
          className="ml-auto flex items-center gap-1.5 hover:text-ink"
          onClick={() => setListed("")}
        >
          <List /> Show as a list
        </button>
      </footer>
      {listed !== null && <NodeList workflow={workflow} open={listed} onClose={() => setListed(null)} />}
    </section>
  );
}
