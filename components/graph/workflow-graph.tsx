import { Background, Controls, ReactFlow } from "@xyflow/react";
import clsx from "clsx";
import { List } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { elementsOf } from "./elements";
import { FIT, Follow } from "./follow";
import { layOut } from "./layout";
import { Legend } from "./legend";
import { nodesThatMatter, type Overlay } from "./marks";
import { NodeCard } from "./node-card";
import { NodeList } from "./node-list";
import { RouteEdge, withRoomForCounts } from "./route-edge";

const NODE_TYPES = { card: NodeCard };
const EDGE_TYPES = { routed: RouteEdge };

type Props = Overlay & {
  workflow: Workflow;
  className: string;
};

export function WorkflowGraph({
  workflow,
  evidence,
  heat,
  traffic,
  patch,
  selected,
  covered,
  className,
}: Props): ReactNode {
  const overlay = useMemo(
    () => ({ evidence, heat, traffic, patch, selected, covered }),
    [evidence, heat, traffic, patch, selected, covered],
  );
  const hasCounts = traffic !== undefined;
  const layout = useMemo(() => layOut(hasCounts ? withRoomForCounts(workflow) : workflow), [workflow, hasCounts]);
  const { nodes, edges } = useMemo(() => elementsOf(workflow, layout, overlay), [workflow, layout, overlay]);
  const [listed, setListed] = useState<string | null>(null);
  const [ownsWheel, setOwnsWheel] = useState(false);
  return (
    <section aria-label="Workflow graph" className={clsx("panel flex min-w-0 flex-col overflow-hidden", className)}>
      <div className="relative flex-1">
        <div className="absolute inset-0 [&_a]:text-muted">
          <ReactFlow
            nodes={nodes}
            edges={edges}
            nodeTypes={NODE_TYPES}
            edgeTypes={EDGE_TYPES}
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
            <Follow focus={nodesThatMatter(workflow, overlay)} selected={selected} />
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
        {evidence || heat || traffic || covered ? (
          <Legend overlay={overlay} />
        ) : (
          "Click a node to read its prompt. Drag to move around."
        )}
        <button
          type="button"
          className="ml-auto flex items-center gap-1.5 hover:text-ink"
          onClick={() => setListed(selected ?? "")}
        >
          <List /> {selected ? "Read its prompt" : "Show as a list"}
        </button>
      </footer>
      {listed !== null && (
        <NodeList workflow={workflow} heat={heat} traffic={traffic} open={listed} onClose={() => setListed(null)} />
      )}
    </section>
  );
}
