import { awaitedUploads } from "@/lib/engine/workflow/apply-patch";
import type { ReplayedEdit } from "@/lib/features/repair/edits";
import { findEdit } from "@/lib/features/repair/edits";
import { promotionBlocker } from "@/lib/features/review/blockers";
import type { Queries } from "@/lib/store/database";
import type { AlsoMended } from "@/lib/store/queries/also-mended";
import { alsoMendedBy } from "@/lib/store/queries/also-mended";
import { findStanding } from "@/lib/store/queries/candidates";
import { changesSince, staleReason } from "@/lib/store/queries/changes-since";
import type { Version } from "@/lib/store/queries/versions";
import { liveVersion } from "@/lib/store/queries/versions";
import { isActive } from "@/lib/store/queue/jobs";
import type { Stored } from "@/lib/store/stored/stored";
import { stored } from "@/lib/store/stored/stored";
import type { Member } from "./line-up";
import { blockersOf, lineUp } from "./line-up";

/** `atFault` when the patches did not pass together, and this one had a part in that. */
type Combined = Member & { atFault: boolean; alsoMends: AlsoMended[] };

/**
 * Patches that were replayed together. `blocker` says why they cannot be released. It drives the button and guards the
 * action.
 */
export type Combination = {
  agentId: string;
  replayedId: string;
  members: Combined[];
  awaitedUploads: string[];
  /** The version that had undone them, where they are being put back. */
  undoneIn: number | null;
  /** It is released without another click, once it has passed. */
  releasesItself: boolean;
  /** Why that did not happen. */
  releaseProblem: string | null;
  isLive: boolean;
  isOutdated: boolean;
  blocker: string | null;
};

/** Why the replay no longer vouches for anything, or null. */
async function whyOutdated(
  db: Queries,
  { repair, base }: ReplayedEdit,
  members: Member[],
  live: Version,
): Promise<string | null> {
  if (base.hash !== live.hash) return `This was replayed on v${base.number}, and v${live.number} is live now.`;
  const changes = await changesSince(db, repair.id);
  const id = { in: members.map(({ failureId }) => failureId) };
  const corrected = await db.failure.count({ where: { id, correctedAt: { gt: repair.createdAt } } });
  return staleReason({ ...changes, correction: changes.correction || corrected > 0 });
}

async function whyUnproven(db: Queries, { row, repair, base }: ReplayedEdit): Promise<string | null> {
  if (isActive(repair.job)) return "The replay is still running.";
  if (row.outcome !== "survived") return "This can be released only once it has passed replay.";
  const generation = { repair: { baseVersion: { agentId: base.agentId, hash: base.hash } } };
  const where = { patchHash: row.patchHash, rejectedAt: { gt: repair.createdAt }, generation };
  return (await db.candidate.count({ where })) > 0 ? "A later replay rejected these same patches." : null;
}

/** A failure goes to the first patch that mended it alone, if they also mend it together. */
async function withEvidence(db: Queries, members: Member[], { row }: ReplayedEdit, live: Version): Promise<Combined[]> {
  const atFault = stored("decision", row.decision)?.atFault ?? [];
  const combined: Combined[] = [];
  const held = live.fixes.filter((fix) => members.some(({ candidateId }) => candidateId === fix.candidateId));
  let unclaimed = await alsoMendedBy(db, row.id, held);
  for (const [position, member] of members.entries()) {
    const alone = unclaimed.length > 0 ? await alsoMendedBy(db, member.candidateId, held) : [];
    const alsoMends = unclaimed.filter(({ failureId }) => alone.some((each) => each.failureId === failureId));
    unclaimed = unclaimed.filter((each) => !alsoMends.includes(each));
    combined.push({ ...member, alsoMends, atFault: atFault.includes(position) });
  }
  return combined;
}

export async function findCombination(db: Queries, repairId: string): Promise<Combination | null> {
  const found = await findEdit(db, repairId);
  const ids = found?.edit.combines?.map(({ candidateId }) => candidateId);
  if (!found || !ids) return null;
  const { edit, row, repair, base } = found;
  const live = await liveVersion(db, base.agentId);
  const { members } = await lineUp(db, live, ids);
  const isLive = ids.every((id) => live.fixes.some(({ candidateId }) => candidateId === id));
  const outdated = await whyOutdated(db, found, members, live);
  return {
    agentId: base.agentId,
    replayedId: row.id,
    members: await withEvidence(db, members, found, live),
    awaitedUploads: [...new Set(members.flatMap(({ patch }) => awaitedUploads(patch)))],
    undoneIn: edit.undoneIn ?? null,
    releasesItself: repair.releaseFor !== null,
    releaseProblem: repair.stepProblem,
    isLive,
    isOutdated: outdated !== null,
    blocker: isLive
      ? "The live version holds this."
      : ((await whyUnproven(db, found)) ?? outdated ?? blockersOf(members)),
  };
}

/** Why a promotion that was decided on can no longer go ahead, or null. */
export async function promotionObjection(
  db: Queries,
  { candidateId, editId }: Stored<"releaseRecord">,
  live: Version,
): Promise<string | null> {
  const gone = "The patch no longer exists.";
  if (editId) return ((await findCombination(db, editId)) ?? { blocker: gone }).blocker;
  const candidate = candidateId && (await findStanding(db, candidateId));
  return candidate ? promotionBlocker(candidate, live) : gone;
}
