import { Pin } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Tallies } from "@/lib/features/review/candidate-view";
import { CELL_STATUSES, type MatrixRow, originOf } from "./cells";
import { ROW_HEIGHT } from "./use-rows-in-view";

function liveResult(tally?: Tallies[string]): string {
  if (!tally) return "Not run";
  return tally.tries === 0 ? "Error" : `${tally.passes}/${tally.tries} passed`;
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
      <th scope="row" className="max-w-0 min-w-64 font-normal">
        <span className="flex items-center gap-2">
          {row.kind === "failing" && (
            <Badge
              tone={row.otherFailure ? "warn" : "bad"}
              label={row.otherFailure ? "Another failure" : "The failure"}
            />
          )}
          {row.kind === "fixed" && <Badge tone="good" label="Fixed earlier" />}
          {row.pinned && row.kind !== "probe" && <Badge icon={Pin} label="Pinned" />}
          <span className="truncate" title={row.caller ?? undefined}>
            {row.caller ?? "(the opening)"}
          </span>
        </span>
        <span className="block truncate text-xs text-muted">{originOf(row)}</span>
      </th>
      <td className="whitespace-nowrap text-muted">{liveResult(live)}</td>
      {row.cells.map(({ candidate, cell }) => (
        <td key={candidate.id}>
          <button
            type="button"
            data-case={row.id}
            data-cell={candidate.letter}
            tabIndex={candidate.letter === tabStop ? 0 : -1}
            className="-mx-1.5 flex items-center gap-2 rounded-lg p-1.5 whitespace-nowrap text-muted hover:bg-line"
          >
            {["not_run", "untouched"].includes(cell.status) ? (
              CELL_STATUSES[cell.status].label
            ) : (
              <Badge {...CELL_STATUSES[cell.status]} />
            )}
            {cell.tries > 0 && `${cell.passes}/${cell.tries}`}
          </button>
        </td>
      ))}
    </tr>
  );
});
