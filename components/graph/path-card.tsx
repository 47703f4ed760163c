import clsx from "clsx";
import type { ReactNode } from "react";
import type { WorkflowNode } from "@/lib/engine/workflow/schema";
import type { CardMarks } from "./node-card";
import { nodeKind } from "./node-kinds";

const TAG = "rounded px-1.5 text-[11px] leading-4.5 font-semibold whitespace-nowrap text-on-bright";

type Props = { node: WorkflowNode; marks: CardMarks; onClick(): void };

/** A node on a call's path: its step, its name and its marks. */
export function PathCard({ node, marks, onClick }: Props): ReactNode {
  const [kind, colour, Icon] = nodeKind(node);
  const tag = (text: string, fill: string): ReactNode => <span className={clsx(TAG, fill)}>{text} </span>;
  return (
    <button
      type="button"
      title={`${node.data.name} (${kind})`}
      aria-current={marks.selected || undefined}
      className={clsx(
        "relative flex size-full items-center gap-2 rounded-lg border border-line-strong pr-1.5 pl-2 text-left hover:bg-line",
        marks.step ? "bg-raised" : "bg-panel",
        marks.rootCause && "ring-2 ring-accent",
        marks.selected && "shadow-[0_0_16px_4px] shadow-info/60",
      )}
      onClick={onClick}
    >
      {marks.spoke && <span className="absolute -inset-1.5 rounded-xl border border-dashed border-ink" />}
      <span
        className={clsx(
          "grid size-5.5 shrink-0 place-items-center rounded-full text-xs font-semibold text-on-bright",
          colour,
        )}
      >
        {marks.step ?? <Icon />}
      </span>{" "}
      <span className="line-clamp-2 min-w-0 text-[13px] leading-4 font-medium">{node.data.name}</span>{" "}
      <span className="absolute -top-2.5 right-1.5 flex gap-1">
        {marks.rootCause && tag("Root cause", "bg-accent")}
        {marks.shouldReach && tag("Belonged here", "bg-good")}
        {marks.inherits && !marks.shouldReach && tag("Inherits it", "bg-muted")}
      </span>
      <span className="absolute right-1.5 -bottom-2.5 flex gap-1">
        {marks.changedBy && tag(`Patch ${marks.changedBy}`, "bg-good")}
        {marks.spoke && tag("Said it here", "bg-ink")}
      </span>
    </button>
  );
}
