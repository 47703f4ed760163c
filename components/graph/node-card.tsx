import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import clsx from "clsx";
import { FileText, Wrench } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { counted, formatNumber } from "@/lib/base/wording";
import type { WorkflowNode } from "@/lib/engine/workflow/schema";
import type { CallCount } from "@/lib/store/queries/labels/count-labels";
import { CountLink } from "./count-link";
import { nodeKind } from "./node-kinds";

export type CardMarks = {
  rootCause: boolean;
  spoke: boolean;
  shouldReach: boolean;
  inherits: boolean;
  step: number | null;
  dimmed: boolean;
  selected: boolean;
  /** The letter of the patch that changes it. */
  changedBy: string | null;
  /** Its wrong answers, and their share of the worst node's. */
  heat: { count: number; share: number } | null;
  /** The callers who left here with the goal missed. */
  left?: CallCount;
};
export type CardNode = Node<{ node: WorkflowNode; marks: CardMarks }, "card">;

const TAG = "flex h-6 items-center gap-1 rounded-md px-2 text-[13px] font-semibold whitespace-nowrap text-on-bright";

function shaded(share: number): CSSProperties {
  const mix = (percent: number, base: string): string =>
    `color-mix(in oklab, var(--color-bad) ${percent}%, var(--color-${base}))`;
  return { background: mix(5 + 13 * share, "panel"), borderColor: mix(35 + 65 * share, "line-strong"), borderWidth: 2 };
}

export function NodeCard({ data: { node, marks } }: NodeProps<CardNode>): ReactNode {
  const [label, colour, Icon] = nodeKind(node);
  const [documents, tools] = [node.data.document_uuids?.length ?? 0, node.data.tool_uuids?.length ?? 0];
  return (
    <div
      className={clsx(
        "relative flex size-full cursor-pointer flex-col rounded-xl border border-line-strong px-4 pt-4.5 pb-3",
        marks.rootCause && "ring-4 ring-accent",
        marks.spoke && "outline-2 outline-offset-7 outline-ink outline-dashed",
        marks.selected && "shadow-[0_0_24px_6px] shadow-info/60",
        marks.dimmed ? "bg-page text-muted" : "bg-raised",
      )}
      aria-current={marks.selected || undefined}
      style={marks.heat ? shaded(marks.heat.share) : undefined}
    >
      <span className={clsx(TAG, "absolute -top-3 left-3", colour)}>
        <Icon /> {label}
      </span>
      <div className="absolute -top-3 right-3 flex gap-1">
        {marks.rootCause && <span className={clsx(TAG, "bg-accent")}>Root cause</span>}
        {marks.shouldReach && <span className={clsx(TAG, "bg-good")}>Belonged here</span>}
        {marks.inherits && <span className={clsx(TAG, "bg-muted")}>Inherits it</span>}
        {marks.heat && <span className={clsx(TAG, "bg-bad")}>{counted(marks.heat.count, "wrong answer")}</span>}
      </div>
      {marks.changedBy && (
        <span className={clsx(TAG, "absolute -bottom-4.5 left-3 bg-good")}>Patch {marks.changedBy} edits it</span>
      )}
      {marks.left && (
        <CountLink of={marks.left} className={clsx(TAG, "absolute right-3 -bottom-3 origin-right bg-warn-tint")}>
          {formatNumber(marks.left.value)} left here
        </CountLink>
      )}
      {marks.spoke && <span className={clsx(TAG, "absolute right-3 -bottom-4.5 bg-ink")}>Said it here</span>}
      <div className="flex items-center gap-2 border-b border-line-strong pb-2">
        {marks.step && (
          <span className="grid size-5.5 shrink-0 place-items-center rounded-full bg-ink text-[13px] font-semibold text-on-bright">
            {marks.step}
          </span>
        )}
        <span title={node.data.name} className="truncate text-[17px] font-semibold">
          {node.data.name}
        </span>
        <span className="ml-auto max-w-16 shrink-0 truncate text-xs text-muted">#{node.id}</span>
      </div>
      <p
        className={clsx(
          "mt-2 text-[13px] leading-[18px] text-muted",
          documents + tools > 0 ? "line-clamp-2" : "line-clamp-4",
        )}
      >
        {node.data.prompt?.slice(0, 400)}
      </p>
      <div className="mt-auto flex gap-1.5">
        {documents > 0 && <Badge icon={FileText} label={counted(documents, "document")} />}
        {tools > 0 && <Badge icon={Wrench} label={counted(tools, "tool")} />}
      </div>
      <Handle type="target" position={Position.Top} className="invisible" />
      <Handle type="source" position={Position.Bottom} className="invisible" />
    </div>
  );
}
