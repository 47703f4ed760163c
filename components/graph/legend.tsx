import type { ReactNode } from "react";
import { changes, type Overlay } from "./marks";

export function Legend({ overlay }: { overlay: Overlay }): ReactNode {
  const { evidence, heat, traffic, patch, covered } = overlay;
  const kind = evidence?.blame?.cause.kind;
  const path = evidence?.routeGuessed ? "The call's path (guessed)" : "The call's path";
  const entries = [
    kind && kind !== "source" && { label: "Root cause", sample: "h-3 rounded-sm border-2 border-accent" },
    kind === "route" && { label: "Condition behind it", sample: "border-t-3 border-accent" },
    evidence && { label: "Said it here", sample: "h-3 rounded-sm border border-dashed border-ink" },
    evidence && { label: path, sample: "border-t-2 border-ink" },
    changes(overlay, "edge") && {
      label: `Condition that patch ${patch?.letter} changes`,
      sample: "border-t-3 border-good",
    },
    heat && { label: "The redder, the more wrong answers", sample: "h-3 rounded-sm border border-bad bg-bad/20" },
    traffic && { label: "Real calls that took the edge, so far", sample: "border-t-3 border-edge" },
    traffic?.goal && { label: `Left without “${traffic.goal}”`, sample: "h-3 rounded-sm bg-warn-tint" },
    covered && { label: "A scenario covers it", sample: "border-t-2 border-good" },
    covered && { label: "No scenario covers it", sample: "border-t-2 border-dashed border-bad" },
  ];
  return (
    <ul aria-label="Legend" className="flex flex-wrap gap-x-4 gap-y-1">
      {entries
        .flatMap((entry) => entry || [])
        .map(({ label, sample }) => (
          <li key={label} className="flex items-center gap-1.5">
            <span className={`w-4 shrink-0 ${sample}`} />
            {label}
          </li>
        ))}
    </ul>
  );
}
