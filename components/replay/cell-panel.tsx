import type { KeyboardEvent, ReactNode } from "react";
import type { NodeNames } from "@/components/calls/transcript";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { Badge } from "@/components/ui/badge";
import { Dialog } from "@/components/ui/dialog";
import { LoadingPanel } from "@/components/ui/loading-panel";
import { CELL_STATUSES, type MatrixRow, noteOn, originOf } from "./cells";
import { Comparison } from "./comparison";
import { placeAfter } from "./place-after";

type Shared = { base: number; names: NodeNames };

function Tries({
  row,
  candidate,
  cell,
  base,
  names,
}: Shared & { row: MatrixRow } & MatrixRow["cells"][number]): ReactNode {
  const view = useView("cell", { candidateId: candidate.id, caseId: row.id });
  const titles: [string, string] = [`Live (v${base})`, `With patch ${candidate.letter}`];
  return (
    <LoadingPanel of={view}>
      {(tries) => (
        <Comparison cell={tries} row={row} titles={titles} skipped={cell.status === "untouched"} names={names} />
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
    const next = placeAfter(event, rows, { case: row.id, cell: entry.candidate.letter });
    if (next) address.set(next);
  };
  return (
    <Dialog
      title={`${entry.candidate.letter} · ${entry.candidate.title}`}
      shape="side"
      onKeyDown={move}
      onClose={() => address.set({ case: null, cell: null })}
    >
      <div className="flex flex-wrap items-center justify-between gap-3 text-xs text-muted">
        <Badge {...CELL_STATUSES[entry.cell.status]} />
        <span className="flex-1">{originOf(row)}</span>
        Arrow keys move between cells.
      </div>
      <p className="text-[13px] empty:hidden">{noteOn(row, entry.cell)}</p>
      <Tries key={`${row.id} ${entry.candidate.id}`} row={row} {...entry} {...shared} />
    </Dialog>
  );
}
