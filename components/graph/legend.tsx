import type { ReactNode } from "react";
import type { Evidence } from "@/lib/store/views/failure-view";

export function Legend({ evidence }: { evidence: Evidence }): ReactNode {
  const kind = evidence.blame?.cause.kind;
  const entries = [
    kind !== "source" && { label: "Root cause", sample: "h-3 rounded-sm border-2 border-accent" },
    kind === "route" && { label: "Condition at fault", sample: "border-t-3 border-accent" },
    { label: "Said it here", sample: "h-3 rounded-sm border border-dashed border-ink" },
    { label: evidence.routeGuessed ? "The call's path (guessed)" : "The call's path", sample: "border-t-2 border-ink" },
  ];
  return (
    <ul aria-label="Legend" className="flex flex-wrap gap-x-4 gap-y-1">
      {entries
        .filter((entry) => entry !== false)
        .map(({ label, sample }) => (
          <li key={label} className="flex items-center gap-1.5">
            <span className={`w-4 ${sample}`} />
            {label}
          </li>
        ))}
    </ul>
  );
}
