import { BaseEdge, type Edge, EdgeLabelRenderer, type EdgeProps } from "@xyflow/react";
import clsx from "clsx";
import type { ReactNode } from "react";
import type { WorkflowEdge } from "@/lib/engine/workflow/schema";
import { type Route, roundedPath } from "./geometry";

export const EDGE_LOOKS = {
  plain: { colour: "var(--color-edge)", width: 1.5, dashes: "6 4", label: "border-warn-tint/40 text-warn" },
  dimmed: { colour: "var(--color-line-strong)", width: 1.5, dashes: "6 4", label: "border-line-strong text-muted" },
  taken: { colour: "var(--color-ink)", width: 2.5, dashes: "none", label: "border-warn-tint/60 text-warn" },
  blamed: {
    colour: "var(--color-accent)",
    width: 3.5,
    dashes: "none",
    label: "border-accent text-accent ring-2 ring-accent",
  },
  changed: {
    colour: "var(--color-good)",
    width: 3.5,
    dashes: "none",
    label: "border-good text-good ring-2 ring-good",
  },
};

export type RoutedEdge = Edge<{ edge: WorkflowEdge; route: Route; look: keyof typeof EDGE_LOOKS }, "routed">;

export function RouteEdge({ data, markerEnd }: EdgeProps<RoutedEdge>): ReactNode {
  if (!data) return null;
  const { colour, width, dashes, label } = EDGE_LOOKS[data.look];
  const { x, y, ...size } = data.route.label;
  return (
    <>
      <BaseEdge
        path={roundedPath(data.route.points)}
        markerEnd={markerEnd}
        style={{ stroke: colour, strokeWidth: width, strokeDasharray: dashes }}
      />
      <EdgeLabelRenderer>
        <div
          data-edge-label
          title={`${data.edge.data.label}: ${data.edge.data.condition}`}
          style={{ ...size, transform: `translate(${x}px, ${y}px)` }}
          className={clsx(
            "pointer-events-auto absolute truncate rounded-full border bg-panel px-2 text-center text-[13px] leading-6 font-medium",
            label,
          )}
        >
          {data.edge.data.label}
        </div>
      </EdgeLabelRenderer>
    </>
  );
}
