import type { ReactNode } from "react";
import { FigureLink } from "@/components/statistics/figure-link";
import { Dialog } from "@/components/ui/dialog";
import { counted } from "@/lib/base/wording";
import { edgesFrom, nodeName } from "@/lib/engine/workflow/graph";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Traffic } from "@/lib/features/goals/overview-view";
import type { CallCount } from "@/lib/store/queries/labels/count-labels";
import { entryFor, type Overlay, wrongAnswersAt } from "./marks";

function Calls({ of, children }: { of?: CallCount; children: string }): ReactNode {
  return (
    of && (
      <FigureLink of={of} className="block w-fit text-ink">
        {counted(of.value, "call")} {children}
      </FigureLink>
    )
  );
}

/** The graph as text, with whole prompts. `open` is the node that was clicked. */
export function NodeList({
  workflow,
  heat,
  traffic,
  open,
  onClose,
}: {
  workflow: Workflow;
  heat: Overlay["heat"];
  traffic?: Traffic;
  open: string;
  onClose(): void;
}): ReactNode {
  const nodes = workflow.nodes.toSorted((a, b) => Number(b.id === open) - Number(a.id === open));
  return (
    <Dialog title="Nodes" shape="side" onClose={onClose}>
      {nodes.map(({ id, data }) => (
        <details key={id} open={id === open} className="space-y-3 rounded-lg border px-4 py-3 not-open:space-y-0">
          <summary className="font-medium">
            {data.name} <span className="font-normal text-muted">#{id}</span>
            {wrongAnswersAt(heat, id) > 0 && (
              <span className="ml-2 font-normal text-bad">{counted(wrongAnswersAt(heat, id), "wrong answer")}</span>
            )}
          </summary>
          <p className="whitespace-pre-wrap">{data.prompt ?? "This node has no prompt."}</p>
          <Calls of={entryFor(traffic?.left, id)}>{`ended here without “${traffic?.goal}”`}</Calls>
          {edgesFrom(workflow, id).map((edge) => (
            <p key={edge.id} className="border-t pt-3 text-muted">
              <span className="text-warn">{edge.data.label}</span> leads to{" "}
              <span className="text-ink">{nodeName(workflow, edge.target)}</span>: {edge.data.condition}
              <Calls of={entryFor(traffic?.edges, edge.id)}>went this way</Calls>
            </p>
          ))}
        </details>
      ))}
    </Dialog>
  );
}
