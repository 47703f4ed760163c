import clsx from "clsx";
import { Minus, Pin } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Badge, TONES } from "@/components/ui/badge";
import type { Tallies } from "@/lib/features/review/candidate-view";
import { CELL_STATUSES, type MatrixRow, originOf } from "./cells";
import { ROW_HEIGHT } from "./use-rows-in-view";

function liveResult(tally?: Tallies[string]): string {
  if (!tally) return "Not run";
  return tally.tries === 0 ? "Error" : `${tally.passes}/${tally.tries}`;
}

/** A phone has room for the sign alone. */
function CellMark({ cell: { status, passes, tries } }: { cell: MatrixRow["cells"][number]["cell"] }): ReactNode {
  const { icon: Icon = Minus, label, tone = "neutral" } = CELL_STATUSES[status];
  return (
    <>
      <span className={clsx("rounded-md p-1 md:hidden", TONES[tone])}>
        <Icon />
      </span>
      <span className="flex items-center gap-2 max-md:sr-only">
        {["not_run", "untouched"].includes(status) ? label : <Badge {...CELL_STATUSES[status]} />}
        {tries > 0 && `${passes}/${tries}`}
      </span>
    </>
  );
}

type Props = {
  row: MatrixRow;
  index: number;
  live?: Tallies[string];
  /** The letter of the cell that Tab stops at, when it is in this row. */
  tabStop: string | null;
};

/** The table hears its cells' clicks and keys, so that a row is drawn again only when it changes. */
export const MatrixLine = memo(function MatrixLine({ row, index, live, tabStop }: Props): ReactNode {
  return (
    <tr aria-rowindex={index + 2} style={{ height: ROW_HEIGHT }}>
      <th scope="row" className="max-w-0 overflow-hidden font-normal md:min-w-64">
        <span className="flex items-center gap-2">
          {row.kind === "failing" && (
            <Badge
              tone={row.otherFailure ? "warn" : "bad"}
              label={row.otherFailure ? "Another failure" : "This failure"}
            />
          )}
          {row.kind === "fixed" && <Badge tone="good" label="Fixed earlier" />}
          {row.pinned && row.kind !== "probe" && <Badge icon={Pin} label="Pinned" />}
          <span className="truncate" title={row.caller ?? undefined}>
            {row.purpose === "extraction" ? "(the extracted variables)" : (row.caller ?? "(the opening)")}
          </span>
        </span>
        <span className="block truncate text-xs text-muted">{originOf(row)}</span>
      </th>
      <td className="whitespace-nowrap text-muted">
        {liveResult(live)}
        {Boolean(live?.tries) && <span className="max-md:hidden"> passed</span>}
      </td>
      {row.cells.map(({ candidate, cell }) => (
        <td key={candidate.id}>
          <button
            type="button"
            data-case={row.id}
            data-cell={candidate.letter}
            tabIndex={candidate.letter === tabStop ? 0 : -1}
            className="relative md:-mx-1.5 flex items-center gap-2 rounded-lg p-1.5 whitespace-nowrap text-muted hover:bg-line"
          >
            <CellMark cell={cell} />
          </button>
        </td>
      ))}
    </tr>
  );
});
