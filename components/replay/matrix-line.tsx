import clsx from "clsx";
import { Minus, Pin } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Badge, TONES } from "@/components/ui/badge";
import type { Tallies } from "@/lib/features/review/candidate-view";
import { CELL_STATUSES, type MatrixRow, originOf } from "./cells";
import { ROW_HEIGHT } from "./use-rows-in-view";

function liveResult(tally?: Tallies[string]): string {
  if (!tally) return "Not run";
  return tally.tries === 0 ? CELL_STATUSES.error.label : `${tally.passes}/${tally.tries}`;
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
        {tries > 0 && <span>{`${passes}/${tries}`}</span>}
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
        <span className="grid grid-cols-[auto_minmax(0,1fr)] items-center">
          {/* On a phone the marks are plain words under the caller's, which need the whole width. */}
          <span className="mr-2 flex gap-2 empty:m-0 max-md:row-start-2 max-md:*:h-4 max-md:*:border-0 max-md:*:bg-transparent max-md:*:px-0">
            {row.kind === "failing" && (
              <Badge
                tone={row.otherFailure ? "warn" : "bad"}
                label={row.otherFailure ? "Another failure" : "This failure"}
              />
            )}
            {row.kind === "fixed" && <Badge tone="good" label="Fixed earlier" />}
            {row.pinned && row.kind !== "probe" && <Badge icon={Pin} label="Pinned" />}
          </span>
          <span
            className="max-md:col-span-2 max-md:line-clamp-2 max-md:leading-4 md:truncate"
            title={row.caller ?? undefined}
          >
            {row.purpose === "extraction" ? "(the extracted variables)" : (row.caller ?? "(the opening)")}
          </span>
          <span className="truncate text-xs text-muted md:col-span-2">{originOf(row)}</span>
        </span>
      </th>
      <td className="text-muted max-md:text-center max-md:leading-4 md:whitespace-nowrap">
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
