import { Check, CircleCheck, CircleHelp, CircleMinus, CircleX, Ellipsis, Minus, TriangleAlert, X } from "lucide-react";
import type { Status } from "@/components/ui/badge";
import { counted } from "@/lib/base/wording";
import type { CaseSummary, Cell, CellStatus } from "@/lib/engine/gate/evidence";
import { MOST_MISSES } from "@/lib/engine/gate/rigor";
import type { ReplayedView, Tallies } from "@/lib/features/review/candidate-view";
import type { RoundView } from "@/lib/features/review/repair-view";

/** `sampled` is a cell with tries whose candidate the gate has not decided on, and `passes` one that is right with nothing to compare. */
export type ShownCell = Omit<Cell, "caseId" | "status"> & { status: CellStatus | "sampled" | "passes" };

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
  error: { label: "Could not tell", tone: "warn", icon: TriangleAlert },
  not_run: { label: "Not run", tone: "neutral", icon: Minus },
  untouched: { label: "Not affected", tone: "neutral", icon: Minus },
  sampled: { label: "Tried", tone: "info", icon: Ellipsis },
};

/** Only the live version's tries can show that a patch made the difference. A recorded mistake may have been chance. */
function againstLive({ kind }: CaseSummary, cell: ShownCell, live: Tallies[string] | undefined): ShownCell {
  if (cell.status === "fixed") return live && live.passes < live.tries ? cell : { ...cell, status: "passes" };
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

export function originOf({ kind, callId, turn, simulated, followUps, caller, purpose, cells }: MatrixRow): string {
  if (purpose === "extraction") return `What is extracted from call ${callId}`;
  if (purpose) return PURPOSES[purpose];
  if (followUps) return `Simulated caller, ${followUps.length + 1} turns`;
  if (kind === "probe") return caller === null ? "Simulated opening" : "New simulated question";
  const alike = Math.max(0, ...cells.map(({ cell }) => cell.alike ?? 0));
  const others = alike > 0 ? `, and ${counted(alike, "turn")} just like it` : "";
  return `${simulated ? "Simulated call" : "Call"} ${callId}, turn ${turn + 1}${others}`;
}

/** What a cell's word leaves unsaid, where its tries would otherwise seem to belie it. */
export function noteOn({ kind }: MatrixRow, { status, passes, tries }: ShownCell): string {
  const isRight = ["fixed", "still_passes", "passes"].includes(status);
  return [
    tries > 0 && `${passes} of ${counted(tries, "try", "tries")} passed.`,
    isRight && passes < tries && `That is enough to count as “${CELL_STATUSES[status].label}”.`,
    passes > 0 && passes < tries && "The replies that failed are shown first.",
    status === "passes" &&
      kind === "failing" &&
      "Replay did not see the live version go wrong here, so nothing shows that the patch made the difference.",
    status === "undecided" && "Replay did not settle whether the patch is right here.",
    status === "error" && "No try could be judged right or wrong. The reason is under each reply.",
  ]
    .filter(Boolean)
    .join(" ");
}
