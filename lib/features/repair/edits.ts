import type { Queries } from "@/lib/store/database";
import type { Candidate as CandidateRow, Job, Repair } from "@/lib/store/generated/client";
import { changesSince, staleReason } from "@/lib/store/queries/changes-since";
import { lastWritten } from "@/lib/store/queries/repairs";
import { liveVersion } from "@/lib/store/queries/versions";
import { isActive } from "@/lib/store/queue/jobs";
import type { Stored } from "@/lib/store/stored/stored";
import { stored } from "@/lib/store/stored/stored";

export type Edit = Stored<"edit">;

type TakenOut = NonNullable<Edit["takesOut"]>;

/** `blocker` says why it cannot be released now. It drives the button and guards the action. */
export type Removal = TakenOut & { agentId: string; replayedId: string; isHeld: boolean; blocker: string | null };

/** The replay of an edit. `row` is its one candidate. */
export type ReplayedEdit = {
  edit: Edit;
  row: CandidateRow;
  repair: Repair & { job: Job | null };
  base: { agentId: string; number: number; hash: string };
};

export async function findEdit(db: Queries, repairId: string): Promise<ReplayedEdit | null> {
  const found = await db.repair.findFirst({
    where: { id: repairId, failureId: null },
    include: { job: true, baseVersion: { select: { agentId: true, number: true, hash: true } } },
  });
  const row = found && (await lastWritten(db, repairId))?.candidates[0];
  if (!found || !row) return null;
  const { baseVersion: base, ...repair } = found;
  return { edit: stored("edit", row.body), row, repair, base };
}

export async function findRemoval(db: Queries, repairId: string): Promise<Removal | null> {
  const found = await findEdit(db, repairId);
  const takesOut = found?.edit.takesOut;
  if (!found || !takesOut) return null;
  const { row, base, repair } = found;
  const live = await liveVersion(db, base.agentId);
  const stale = staleReason(await changesSince(db, repairId));
  const isHeld = live.fixes.some(({ candidateId }) => candidateId === takesOut.candidateId);
  const blockers = [
    !isHeld && `v${live.number} is live, and does not hold this fix.`,
    isActive(repair.job) && "The replay is still running.",
    row.outcome !== "survived" && "A fix can be taken out only once that has passed replay.",
    base.hash !== live.hash && `This was replayed on v${base.number}, and v${live.number} is live now.`,
    stale,
  ];
  return { ...takesOut, agentId: base.agentId, replayedId: row.id, isHeld, blocker: blockers.find(Boolean) || null };
}
