import type { KeyboardEvent, ReactNode } from "react";
import { AgentTurn, CallerBubble, type NodeNames, Transcript } from "@/components/calls/transcript";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { Badge } from "@/components/ui/badge";
import { Dialog } from "@/components/ui/dialog";
import { count } from "@/components/ui/format";
import { LoadingPanel } from "@/components/ui/loading-panel";
import { CELL_STATUSES, type MatrixRow, originOf } from "./cells";
import { Tries } from "./tries";

const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

type Shared = { base: number; names: NodeNames };

function Comparison({
  row,
  candidate,
  cell,
  base,
  names,
}: Shared & { row: MatrixRow } & MatrixRow["cells"][number]): ReactNode {
  const view = useView("cell", { candidateId: candidate.id, caseId: row.id });
  return (
    <LoadingPanel of={view}>
      {({ history, recorded, live, patched }) => (
        <>
          {history.length > 0 && (
            <details className="rounded-lg border px-3 py-2">
              <summary className="text-[13px] text-muted">{count(history.length, "earlier turn")}, as recorded</summary>
              <div className="mt-3 mb-1 space-y-3">
                <Transcript turns={history} names={names} />
              </div>
            </details>
          )}
          {!row.followUps && <CallerBubble text={row.caller} />}
          {row.followUps &&
            live.length + patched.length === 0 &&
            [row.caller, ...row.followUps].map((line) => <CallerBubble key={line} text={line} />)}
          <div className="grid gap-4 sm:grid-cols-2">
            <Tries title={`Live (v${base})`} tries={live} wholeCall={Boolean(row.followUps)} names={names}>
              <p className="text-muted">
                Not replayed.{" "}
                {recorded && (row.kind === "fixed" ? "In the recorded call, before the fix:" : "In the recorded call:")}
              </p>
              {recorded && <AgentTurn turn={recorded} names={names} />}
            </Tries>
            <Tries
              title={`With patch ${candidate.letter}`}
              tries={patched}
              wholeCall={Boolean(row.followUps)}
              names={names}
            >
              <p className="text-muted">
                {cell.status === "untouched"
                  ? "Skipped: the patch changes nothing that the model is sent in this turn."
                  : "Not replayed."}
              </p>
            </Tries>
          </div>
        </>
      )}
    </LoadingPanel>
  );
}

/** Shows the cell that the address names, if any. */
export function CellPanel({ rows, ...shared }: Shared & { rows: MatrixRow[] }): ReactNode {
  const address = useAddress();
  const row = rows.find(({ id }) => id === address.get("case"));
  const entry = row?.cells.find(({ candidate }) => candidate.letter === address.get("cell"));
  if (!row || !entry) return null;

  const move = (event: KeyboardEvent): void => {
    const step = MOVES[event.key];
    if (!step || event.altKey || event.metaKey) return;
    const nextRow = rows[rows.indexOf(row) + step[0]];
    const next = nextRow?.cells[row.cells.indexOf(entry) + step[1]];
    event.preventDefault();
    if (nextRow && next) address.set({ case: nextRow.id, cell: next.candidate.letter });
  };
  return (
    <Dialog
      title={`${entry.candidate.letter} · ${entry.candidate.title}`}
      shape="side"
      onKeyDown={move}
      onClose={() => address.set({ case: null, cell: null })}
    >
      <div className="flex items-center justify-between gap-3 text-xs text-muted">
        <Badge {...CELL_STATUSES[entry.cell.status]} />
        <span className="flex-1">{originOf(row)}</span>
        Arrow keys move between cells.
      </div>
      <Comparison key={`${row.id} ${entry.candidate.id}`} row={row} {...entry} {...shared} />
    </Dialog>
  );
}
