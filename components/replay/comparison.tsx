import { Check, Split, TriangleAlert, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { CallReport } from "@/components/calls/call-report";
import { AgentTurn, CallerBubble, type NodeNames, Transcript } from "@/components/calls/transcript";
import { Badge, type Status } from "@/components/ui/badge";
import { Choices } from "@/components/ui/choices";
import { counted } from "@/lib/base/wording";
import type { Try } from "@/lib/engine/gate/evidence";
import type { CellView } from "@/lib/features/review/cell-view";
import { Aligned, type Column } from "./aligned";
import type { MatrixRow } from "./cells";
import { firstDifference, isAlike, turnsOf, type Variant, variantsOf } from "./variants";

const RESULTS: Record<Try["result"], Status> = {
  pass: { label: "Passed", tone: "good", icon: Check },
  miss: { label: "Failed", tone: "bad", icon: X },
  inconclusive: { label: "Could not tell", tone: "warn", icon: TriangleAlert },
};

const GOES_ON = {
  simulated: "The calls differ from here. A simulated caller goes on",
  recorded: "The calls differ from here. The caller's recorded words go on",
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
  const tries = variants.reduce((sum, { times }) => sum + times, 0);
  return (
    <div className="flex flex-wrap items-center gap-2 text-xs text-muted">
      <Badge {...RESULTS[variant.sample.result]} />
      <span className="flex-1">
        This reply came in {variant.times} of {counted(tries, "try", "tries")}
      </span>
      {variants.length > 1 && (
        <div className="flex basis-full flex-wrap items-center gap-2">
          {variants.length} different replies:
          <Choices
            label="Differing replies"
            options={variants.map((_, index) => [index, String(index + 1)])}
            value={shown}
            onChange={onShow}
          />
        </div>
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
  const wentOnWith = samples[1]?.wentOnWith;
  const replayed = samples[0] ? turnsOf(samples[0]) : recorded.slice(0, 1);
  // The live version keeps to the recording, which so shows how the call went on.
  const rest = wentOnWith && !samples[0]?.wentOnWith ? recorded.slice(replayed.length) : [];
  const turns = [[...replayed, ...rest], turnsOf(samples[1])] as const;
  const differs = firstDifference(...turns);
  const isWholeCall = row.purpose === "scenario" || row.purpose === "extraction";
  const lines = isWholeCall ? [] : [row.caller, ...(row.followUps ?? [])];
  const length = Math.max(lines.length, ...turns.map((each) => each.length));
  const partsAt = wentOnWith
    ? 0
    : isWholeCall && turns.every((each) => each[differs]) && !isAlike(...turns)
      ? differs
      : -1;
  const goesOn = [
    rest.length > 0 ? "From here, as recorded" : "The calls differ from here",
    wentOnWith ? GOES_ON[wentOnWith] : "The calls differ from here",
  ];
  const absent = [
    `Not replayed.${recorded.length > 0 ? ` This is the recorded call${row.kind === "fixed" ? ", before the fix" : ""}.` : ""}`,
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
      ...Array.from({ length }, (_, index) => {
        const turn = turns[side][index];
        const line = turn ? turn.caller : index === 0 || !samples[side] ? lines[index] : undefined;
        return (
          <>
            {index === differs && side === 0 && <div ref={scrollTo} className="m-0" />}
            {line !== undefined && <CallerBubble text={line} />}
            {turn && <AgentTurn turn={turn} names={names} />}
            {index === partsAt && (
              <p className="flex items-center gap-1.5 border-t border-dashed pt-2 text-xs font-medium text-accent">
                <Split /> {goesOn[side]}
              </p>
            )}
          </>
        );
      }),
      <CallReport key="extracted" extracted={samples[side]?.extracted} />,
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
