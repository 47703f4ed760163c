import type { ReactNode } from "react";
import { changes, type Overlay } from "./marks";

/** `edgesOnly` explains just the coloured edges, where all else is named on the graph itself. */
export function Legend({ overlay, edgesOnly }: { overlay: Overlay; edgesOnly?: boolean }): ReactNode {
  const { evidence, heat, traffic, patch, covered } = overlay;
  const cause = evidence?.blame?.cause;
  const path = evidence?.routeGuessed ? "The call's path (guessed)" : "The call's path";
  const entries = [
    !edgesOnly &&
      cause &&
      cause.kind !== "source" && { label: "Root cause", sample: "h-3 rounded-sm border-2 border-accent" },
    cause?.kind === "route" &&
      !changes(overlay, "edge", cause.edge) && {
        label: "The edge that it should have taken",
        sample: "border-t-3 border-accent",
      },
    !edgesOnly && evidence && { label: "Said it here", sample: "h-3 rounded-sm border border-dashed border-ink" },
    !edgesOnly && evidence && { label: path, sample: "border-t-2 border-ink" },
    changes(overlay, "edge") && {
      label: `Condition that patch ${patch?.letter} changes`,
      sample: "border-t-3 border-good",
    },
    heat && { label: "The redder, the more wrong answers", sample: "h-3 rounded-sm border border-bad bg-bad/20" },
    traffic && { label: "Real calls that took the edge, so far", sample: "border-t-3 border-edge" },
    traffic?.goal && {
      label: `Calls that ended here and missed the goal “${traffic.goal}”`,
      sample: "h-3 rounded-sm bg-warn-tint",
    },
    covered && { label: "A scenario covers it", sample: "border-t-2 border-good" },
    covered && { label: "No scenario covers it", sample: "border-t-2 border-dashed border-bad" },
  ].flatMap((entry) => entry || []);
  if (entries.length === 0) return null;
  return (
    <ul aria-label="Legend" className="flex flex-wrap gap-x-4 gap-y-1">
      {entries.map(({ label, sample }) => (
        <li key={label} className="flex items-center gap-1.5">
          <span className={`w-4 shrink-0 ${sample}`} />
          {label}
        </li>
      ))}
    </ul>
  );
}
