import { BaseEdge, type Edge, EdgeLabelRenderer, type EdgeProps } from "@xyflow/react";
import clsx from "clsx";
import type { ReactNode } from "react";
import { formatNumber } from "@/lib/base/wording";
import type { Workflow, WorkflowEdge } from "@/lib/engine/workflow/schema";
import type { CallCount } from "@/lib/store/queries/labels/count-labels";
import { CountLink } from "./count-link";
import { EDGE_LOOKS, type EdgeLook } from "./edge-looks";
import { type Route, roundedPath } from "./geometry";

/** `calls` are those that took it, and their share of the busiest edge's. */
export type RoutedEdge = Edge<
  { edge: WorkflowEdge; route: Route; look: EdgeLook; calls?: CallCount & { share: number } },
  "routed"
>;

const WIDER_WHEN_BUSIEST = 4;

/** Its layout leaves each label room for a count. */
export function withRoomForCounts({ nodes, edges }: Workflow): Workflow {
  return {
    nodes,
    edges: edges.map((edge) => ({ ...edge, data: { ...edge.data, label: `${edge.data.label} 0,000` } })),
  };
}

export function RouteEdge({ data, markerEnd }: EdgeProps<RoutedEdge>): ReactNode {
  if (!data) return null;
  const { colour, width, dashes, label } = EDGE_LOOKS[data.look];
  const { calls } = data;
  const line = calls
    ? { strokeWidth: width + WIDER_WHEN_BUSIEST * calls.share }
    : { strokeWidth: width, strokeDasharray: dashes };
  const { x, y, ...size } = data.route.label;
  return (
    <>
      <BaseEdge path={roundedPath(data.route.points)} markerEnd={markerEnd} style={{ stroke: colour, ...line }} />
      <EdgeLabelRenderer>
        <div
          data-edge-label
          title={`${data.edge.data.label}: ${data.edge.data.condition}`}
          style={{ ...size, transform: `translate(${x}px, ${y}px)` }}
          className={clsx(
            "pointer-events-auto absolute flex justify-center gap-1.5 rounded-full border bg-panel px-2 text-[13px] leading-6 font-medium",
            label,
          )}
        >
          <span className="truncate">{data.edge.data.label}</span>
          {calls && (
            <CountLink of={calls} className="my-0.5 origin-left rounded-full bg-ink px-1.5 leading-5">
              {formatNumber(calls.value)}
              <span className="sr-only"> took {data.edge.data.label}</span>
            </CountLink>
          )}
        </div>
      </EdgeLabelRenderer>
    </>
  );
}
