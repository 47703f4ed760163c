import { Check, CircleCheck, CircleHelp, CircleMinus, CircleX, Ellipsis, Minus, TriangleAlert, X } from "lucide-react";
import type { Status } from "@/components/ui/badge";
import type { CellStatus } from "@/lib/gate/evidence";
import type { CandidateView } from "@/lib/store/views/candidate-view";
import type { RoundView } from "@/lib/store/views/repair-view";

/** `sampled` is a cell with tries whose candidate the gate has not decided on. */
type ShownCell = { status: CellStatus | "sampled"; passes: number; tries: number };

export type MatrixRow = RoundView["cases"][number] & { cells: { candidate: CandidateView; cell: ShownCell }[] };

export const CELL_STATUSES: Record<ShownCell["status"], Status> = {
  fixed: { label: "Fixed", tone: "good", icon: CircleCheck },
  still_wrong: { label: "Still wrong", tone: "warn", icon: X },
  still_passes: { label: "Still passes", tone: "neutral", icon: Check },
  broke: { label: "Broke", tone: "bad", icon: CircleX },
  already_failing: { label: "Already failing", tone: "neutral", icon: CircleMinus },
  undecided: { label: "Undecided", tone: "warn", icon: CircleHelp },
  error: { label: "Error", tone: "warn", icon: TriangleAlert },
  not_run: { label: "Not run", tone: "neutral", icon: Minus },
  untouched: { label: "Not affected", tone: "neutral", icon: Minus },
  sampled: { label: "Tried", tone: "info", icon: Ellipsis },
};

function cellOf({ decision, tallies }: CandidateView, caseId: string): ShownCell {
  const decided = decision?.cells.find((cell) => cell.caseId === caseId);
  if (decided) return decided;
  const tally = tallies[caseId];
  if (!tally) return { status: "not_run", passes: 0, tries: 0 };
  return { ...tally, status: tally.tries > 0 ? "sampled" : "error" };
}

const has = (row: MatrixRow, ...statuses: ShownCell["status"][]): boolean =>
  row.cells.some(({ cell }) => statuses.includes(cell.status));

export const ROW_FILTERS = {
  All: () => true,
  Different: (row) => row.kind === "failing" || has(row, "fixed", "still_wrong", "broke", "undecided", "error"),
  Broke: (row) => has(row, "broke"),
  Errors: (row) => has(row, "error"),
} satisfies Record<string, (row: MatrixRow) => boolean>;

/** The failing turns first, then what broke, then what else differs, and last what no patch touches. */
export function matrixRows({ cases, candidates }: RoundView): MatrixRow[] {
  const rank = (row: MatrixRow): number =>
    [
      row.kind === "failing",
      ROW_FILTERS.Broke(row),
      ROW_FILTERS.Different(row),
      row.cells.some(({ cell }) => cell.status !== "untouched"),
      true,
    ].indexOf(true);
  return cases
    .map((row) => ({ ...row, cells: candidates.map((candidate) => ({ candidate, cell: cellOf(candidate, row.id) })) }))
    .sort((a, b) => rank(a) - rank(b));
}
