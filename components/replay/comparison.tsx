import { Check, TriangleAlert, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { AgentTurn, CallerBubble, type NodeNames, Transcript } from "@/components/calls/transcript";
import { Badge, type Status } from "@/components/ui/badge";
import { Choices } from "@/components/ui/choices";
import { counted } from "@/lib/base/wording";
import type { Try } from "@/lib/engine/gate/evidence";
import type { CellView } from "@/lib/features/review/cell-view";
import { Aligned, type Column } from "./aligned";
import type { MatrixRow } from "./cells";
import { firstDifference, turnsOf, type Variant, variantsOf } from "./variants";

const RESULTS: Record<Try["result"], Status> = {
  pass: { label: "Passed", tone: "good", icon: Check },
  miss: { label: "Failed", tone: "bad", icon: X },
  inconclusive: { label: "Could not tell", tone: "warn", icon: TriangleAlert },
};

function scrollTo(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "center" });
}

function Outcome({
  variants,
  shown,
  onShow,
}: {
  variants: Variant[];
  shown: number;
  onShow(index: number): void;
}): ReactNode {
  const variant = variants[shown];
  if (!variant) return null;
  return (
    <div className="flex flex-wrap items-center gap-2 text-xs text-muted">
      <Badge {...RESULTS[variant.sample.result]} />
      <span className="flex-1">{counted(variant.times, "try", "tries")}</span>
      {variants.length > 1 && (
        <Choices
          label="Differing replies"
          options={variants.map((_, index) => [index, String(index + 1)])}
          value={shown}
          onChange={onShow}
        />
      )}
    </div>
  );
}

type Props = { cell: CellView; row: MatrixRow; titles: [string, string]; skipped: boolean; names: NodeNames };

/** One try of each version, turn beside turn, after the recorded turns that both heard. */
export function Comparison({
  cell: { history, recorded, live, patched },
  row,
  titles,
  skipped,
  names,
}: Props): ReactNode {
  const [shown, setShown] = useState<[number, number]>([0, 0]);
  const variants = [variantsOf(live), variantsOf(patched)] as const;
  const samples = [variants[0][shown[0]]?.sample, variants[1][shown[1]]?.sample] as const;
  const turns = [samples[0] ? turnsOf(samples[0]) : [recorded], turnsOf(samples[1])] as const;
  const differs = firstDifference(...turns);
  const absent = [
    `Not replayed.${recorded ? ` This is the recorded call${row.kind === "fixed" ? ", before the fix" : ""}.` : ""}`,
    skipped ? "Skipped: the patch changes nothing that the model is sent in this turn." : "Not replayed.",
  ];

  const columnOf = (side: 0 | 1): Column => ({
    title: titles[side],
    head: (
      <Outcome
        variants={variants[side]}
        shown={shown[side]}
        onShow={(index) => setShown(side === 0 ? [index, shown[1]] : [shown[0], index])}
      />
    ),
    rows: [
      ...[row.caller, ...(row.followUps ?? [])].map((line, index) => {
        const turn = turns[side][index];
        return (
          <>
            {index === differs && side === 0 && <div ref={scrollTo} className="m-0" />}
            {(turn || index === 0 || !samples[side]) && <CallerBubble text={line} />}
            {turn && <AgentTurn turn={turn} names={names} />}
          </>
        );
      }),
      <p key="reason" className="text-[13px] text-muted">
        {samples[side]?.reason ?? absent[side]}
      </p>,
    ],
  });
  return (
    <>
      {history.length > 0 && (
        <section aria-label="Earlier turns" className="space-y-3 rounded-xl border p-3">
          <h3 className="caption">{counted(history.length, "earlier turn")}, as recorded, on both versions</h3>
          <Transcript turns={history} names={names} />
        </section>
      )}
      <Aligned columns={[columnOf(0), columnOf(1)]} />
    </>
  );
}
