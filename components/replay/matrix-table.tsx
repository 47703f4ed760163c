import { Pin } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { count } from "@/components/ui/format";
import type { Tallies } from "@/lib/store/views/candidate-view";
import type { RoundView } from "@/lib/store/views/repair-view";
import { CELL_STATUSES, type MatrixRow, originOf } from "./cells";

function totalOf(tallies: Tallies): string {
  const sum = (part: "passes" | "tries"): number =>
    Object.values(tallies).reduce((total, tally) => total + tally[part], 0);
  return sum("tries") === 0 ? "No tries" : `${sum("passes")} of ${count(sum("tries"), "try", "tries")} passed`;
}

function LiveCell({ tally }: { tally?: Tallies[string] }): ReactNode {
  if (!tally) return "Not run";
  return tally.tries === 0 ? "Error" : `${tally.passes}/${tally.tries} passed`;
}

type Props = { round: RoundView; base: number; rows: MatrixRow[]; onOpen(caseId: string, letter: string): void };

export function MatrixTable({ round, base, rows, onOpen }: Props): ReactNode {
  const columns = [
    { title: `Live (v${base})`, tallies: round.liveTallies },
    ...round.candidates.map(({ letter, title, tallies }) => ({ title: `${letter} · ${title}`, tallies })),
  ];
  return (
    <div className="panel max-lg:overflow-x-auto">
      <table className="rows text-[13px] [&_td]:py-1.5">
        <thead className="sticky top-0 z-10 *:*:bg-panel *:*:first:rounded-tl-xl *:*:last:rounded-tr-xl">
          <tr>
            <th className="w-full">The caller said</th>
            {columns.map(({ title, tallies }) => (
              <th key={title} className="min-w-40">
                <span className="block text-[13px] text-ink">{title}</span>
                <span className="font-normal">{totalOf(tallies)}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id}>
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
              <td className="text-muted">
                <LiveCell tally={round.liveTallies[row.id]} />
              </td>
              {row.cells.map(({ candidate, cell }) => (
                <td key={candidate.id}>
                  <button
                    type="button"
                    className="-mx-1.5 flex items-center gap-2 rounded-lg p-1.5 text-muted hover:bg-line"
                    onClick={() => onOpen(row.id, candidate.letter)}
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
          ))}
          {rows.length === 0 && (
            <tr>
              <td colSpan={columns.length + 1} className="h-20 text-center text-muted">
                No turn matches this filter.
              </td>
            </tr>
          )}
        </tbody>
      </table>
    </div>
  );
}
