import { Check, CircleCheck, CircleHelp, CircleMinus, CircleX, Ellipsis, Minus, TriangleAlert, X } from "lucide-react";
import type { Status } from "@/components/ui/badge";
import type { CaseSummary, Cell, CellStatus } from "@/lib/engine/gate/evidence";
import { MOST_MISSES } from "@/lib/engine/gate/rigor";
import type { ReplayedView, Tallies } from "@/lib/features/review/candidate-view";
import type { RoundView } from "@/lib/features/review/repair-view";

/** `sampled` is a cell with tries whose candidate the gate has not decided on, and `passes` a new question. */
type ShownCell = { status: CellStatus | "sampled" | "passes"; passes: number; tries: number };

export type MatrixRow = RoundView["cases"][number] & { cells: { candidate: ReplayedView; cell: ShownCell }[] };

export const CELL_STATUSES: Record<ShownCell["status"], Status> = {
  fixed: { label: "Fixed", tone: "good", icon: CircleCheck },
  still_wrong: { label: "Still wrong", tone: "warn", icon: X },
  still_passes: { label: "Still passes", tone: "neutral", icon: Check },
  passes: { label: "Passes", tone: "neutral", icon: Check },
  broke: { label: "Broke", tone: "bad", icon: CircleX },
  already_failing: { label: "Already wrong", tone: "neutral", icon: CircleMinus },
  failure_back: { label: "Same failure", tone: "warn", icon: CircleMinus },
  undecided: { label: "Undecided", tone: "warn", icon: CircleHelp },
  error: { label: "Error", tone: "warn", icon: TriangleAlert },
  not_run: { label: "Not run", tone: "neutral", icon: Minus },
  untouched: { label: "Not affected", tone: "neutral", icon: Minus },
  sampled: { label: "Tried", tone: "info", icon: Ellipsis },
};

/** A new question has no past verdict, so only the live version's tries can show that it was wrong before. */
function againstLive({ kind }: CaseSummary, cell: ShownCell, live: Tallies[string] | undefined): ShownCell {
  const wasWrong = live !== undefined && 2 * live.passes < live.tries;
  if (kind !== "probe" || cell.status !== "still_passes") return cell;
  if (!wasWrong) return { ...cell, status: "passes" };
  return { ...cell, status: cell.tries - cell.passes <= MOST_MISSES * cell.tries ? "fixed" : "already_failing" };
}

function cellOf(
  { tallies }: ReplayedView,
  decided: Cell | undefined,
  row: CaseSummary,
  liveTallies: Tallies,
): ShownCell {
  const caseId = row.id;
  if (decided) return againstLive(row, decided, liveTallies[caseId]);
  const tally = tallies[caseId];
  if (!tally) return { status: "not_run", passes: 0, tries: 0 };
  return { ...tally, status: tally.tries > 0 ? "sampled" : "error" };
}

const has = (row: MatrixRow, ...statuses: ShownCell["status"][]): boolean =>
  row.cells.some(({ cell }) => statuses.includes(cell.status));

export const ROW_FILTERS = {
  All: () => true,
  Different: (row) =>
    row.kind === "failing" || has(row, "fixed", "still_wrong", "broke", "failure_back", "undecided", "error"),
  Broke: (row) => has(row, "broke"),
  Errors: (row) => has(row, "error"),
} satisfies Record<string, (row: MatrixRow) => boolean>;

/** A row in which versions differ, or a patch missed a try, is never folded away. */
export function needsALook(row: MatrixRow): boolean {
  return ROW_FILTERS.Different(row) || row.cells.some(({ cell }) => cell.passes < cell.tries);
}

/** The failing turns first, then what broke, then what else differs or was missed, then the kept evidence, and last what no patch touches. */
export function matrixRows({ cases, candidates, liveTallies }: RoundView): MatrixRow[] {
  const rank = (row: MatrixRow): number =>
    [
      row.kind === "failing",
      ROW_FILTERS.Broke(row),
      ROW_FILTERS.Different(row),
      needsALook(row),
      row.kind === "fixed" || (row.pinned && row.kind !== "probe"),
      row.cells.some(({ cell }) => cell.status !== "untouched"),
      true,
    ].indexOf(true);
  const columns = candidates.map((candidate) => ({
    candidate,
    decided: new Map(candidate.decision?.cells.map((cell) => [cell.caseId, cell])),
  }));
  return cases
    .map((row) => ({
      ...row,
      cells: columns.map(({ candidate, decided }) => ({
        candidate,
        cell: cellOf(candidate, decided.get(row.id), row, liveTallies),
      })),
    }))
    .sort((a, b) => rank(a) - rank(b));
}

const PURPOSES = {
  route: "Simulated question for an edge that no call took",
  reworded: "The same question in other words",
  scenario: "Scenario",
};

export function originOf({ kind, callId, turn, simulated, followUps, caller, purpose }: MatrixRow): string {
  if (purpose === "extraction") return `What is extracted from call ${callId}`;
  if (purpose) return PURPOSES[purpose];
  if (followUps) return `Simulated caller, ${followUps.length + 1} turns`;
  if (kind === "probe") return caller === null ? "Simulated opening" : "New simulated question";
  return `${simulated ? "Simulated call" : "Call"} ${callId}, turn ${turn + 1}`;
}
