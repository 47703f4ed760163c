import { type ReactNode, useCallback, useState } from "react";
import { required } from "@/lib/base/invariant";
import { nodeOf } from "@/lib/engine/workflow/graph";
import type { Workflow, WorkflowEdge } from "@/lib/engine/workflow/schema";
import { EDGE_LOOKS, type EdgeLook, weightOf } from "./edge-looks";
import { type Point, roundedPath } from "./geometry";
import { cardMarks, edgeLook, nodesThatMatter, type Overlay } from "./marks";
import { PathCard } from "./path-card";
import { layOutPath, PORT } from "./path-layout";

type ShownEdge = WorkflowEdge & { look: EdgeLook };

/** The marked edges, lightest first. A node off the path that none of them leads to gets the edge that would. */
function edgesAmong(workflow: Workflow, overlay: Overlay, path: string[], others: string[]): ShownEdge[] {
  const ids = new Set([...path, ...others]);
  const all = workflow.edges
    .filter(({ source, target }) => ids.has(source) && ids.has(target))
    .map((edge) => ({ ...edge, look: edgeLook(edge, overlay) }));
  const marked = all.filter(({ look }) => look !== "dimmed");
  const unreached = others.filter((id) => !marked.some(({ target }) => target === id));
  const waysIn = unreached.flatMap((id) => all.findLast(({ target }) => target === id) ?? []);
  return [...waysIn, ...marked].sort((a, b) => weightOf(a.look) - weightOf(b.look));
}

function Line({ points, look }: { points: Point[]; look: EdgeLook }): ReactNode {
  const { colour, width, dashes } = EDGE_LOOKS[look];
  const { x, y } = required(points.at(-1), "the edge's end");
  const isAcross = points.at(-2)?.y === y;
  return (
    <>
      <path
        d={roundedPath([...points.slice(0, -1), isAcross ? { x: x - 6, y } : { x, y: y - 6 }])}
        fill="none"
        stroke={colour}
        strokeWidth={width * 0.7}
        strokeDasharray={dashes}
      />
      <path d={`M${x} ${y}${isAcross ? "l-8 -5v10z" : "l-5 -8h10z"}`} fill={colour} />
    </>
  );
}

/** The labels of the edges that lead into a card, written above it. */
function WaysIn({ edges }: { edges: ShownEdge[] }): ReactNode {
  return (
    <p className="absolute -top-6.5 right-0 flex gap-2 text-xs leading-4 text-muted" style={{ left: PORT + 10 }}>
      {edges.map(({ id, look, data: { label, condition } }) => (
        <span
          key={id}
          title={`${label}: ${condition}`}
          className="truncate"
          style={{ color: weightOf(look) > weightOf("taken") ? EDGE_LOOKS[look].colour : undefined }}
        >
          {label}
        </span>
      ))}
    </p>
  );
}

type Props = { workflow: Workflow; overlay: Overlay; onSelect(node: string): void };

/** The nodes that a call went through and those marked beside them, without the rest of the workflow. */
export function CallPath({ workflow, overlay, onSelect }: Props): ReactNode {
  const [width, setWidth] = useState(0);
  const measure = useCallback((canvas: HTMLElement | null) => {
    if (!canvas) return;
    const observer = new ResizeObserver(() => setWidth(canvas.clientWidth));
    setWidth(canvas.clientWidth);
    observer.observe(canvas);
    return () => observer.disconnect();
  }, []);
  const ids = nodesThatMatter(workflow, overlay);
  const path = ids.filter((id) => overlay.evidence?.path.nodes.includes(id));
  const others = ids.slice(path.length);
  const edges = edgesAmong(workflow, overlay, path, others);
  const layout = width > 0 ? layOutPath(path, others, edges, width) : null;
  return (
    <div ref={measure} className="relative my-auto" style={{ height: layout?.height }}>
      <svg aria-hidden="true" className="absolute inset-0 size-full">
        {layout &&
          edges.map(({ id, look }) => (
            <Line key={id} look={look} points={required(layout.lines.get(id), "the line")} />
          ))}
      </svg>
      <ol aria-label="The call's path" className="absolute inset-0">
        {[...(layout?.cards ?? [])].map(([id, { x, y, ...size }]) => {
          const node = nodeOf(workflow, id);
          return (
            <li key={id} className="absolute" style={{ left: x, top: y, ...size }}>
              <WaysIn edges={edges.filter(({ target }) => target === id).reverse()} />
              <PathCard node={node} marks={cardMarks(workflow, node, overlay)} onClick={() => onSelect(id)} />
            </li>
          );
        })}
      </ol>
    </div>
  );
}
