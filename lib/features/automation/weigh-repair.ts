import { required } from "@/lib/base/invariant";
import { promotionBlocker } from "@/lib/features/review/blockers";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { findStanding } from "@/lib/store/queries/candidates";
import { promotedBy } from "@/lib/store/queries/promotions";
import type { Version } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import { type Hold, holdsOn, type Situation, type Survivor } from "./holds";
import { situationOf } from "./situation";

/** Of one failure: its first repair, and the replays of its patches after the live version moved. */
const MOST_AUTOMATIC_REPAIRS = 3;
/** To resume one repair, and to publish its patch. */
export const MOST_TRIES = 5;

export type Weighed = Survivor & { id: string; position: number; isOpen: boolean; holds: Hold[] };

/** A repair's survivors, the surest first, each with all that keeps it from going live by itself. */
export async function weighRepair(
  db: Queries,
  repairId: string,
  live: Version,
  assumed: Partial<Situation> = {},
): Promise<{ situation: Situation; survivors: Weighed[] }> {
  const { since, ...found } = await situationOf(db, live);
  const situation = { ...found, ...assumed };
  const repair = await db.repair.findUniqueOrThrow({
    where: { id: repairId },
    include: { job: { select: { finishedAt: true } }, failure: { select: { dismissedAt: true, dismissedWhy: true } } },
  });
  const failureId = required(repair.failureId, "the repair's failure");
  const repairs = await db.repair.findMany({
    where: { failureId },
    select: { createdAt: true, automatic: true, hint: true },
  });
  const ofFailure = { generation: { repair: { failureId } } };
  const exists = async (where: Prisma.CandidateWhereInput): Promise<boolean> =>
    (await db.candidate.count({ where })) > 0;
  const rows = await db.candidate.findMany({
    where: { generation: { repairId }, OR: [{ outcome: "survived" }, { harmless: true }] },
    orderBy: { position: "asc" },
  });
  const survivors: Weighed[] = [];
  for (const { id, position, patchHash, decision, opinion } of rows) {
    const standing = required(await findStanding(db, id), "the candidate");
    const blocker = promotionBlocker(standing, { ...live, hash: standing.base.hash });
    const survivor: Survivor = {
      patch: standing.patch,
      decision: stored("decision", required(decision, "the gate's decision")),
      opinion: stored("opinion", opinion),
      replayModel: repair.model,
      blocker,
      movedTo: live.hash === standing.base.hash ? null : live.number,
      isWornOut: repairs.filter(({ automatic }) => automatic).length >= MOST_AUTOMATIC_REPAIRS,
      gaveUpOn: repair.tries >= MOST_TRIES ? repair.stepProblem : null,
      endedBeforeRules:
        since !== null && !standing.repairRunning && (repair.job?.finishedAt ?? repair.createdAt) < since,
      hasNewerRepair: repairs.some(({ createdAt }) => createdAt > repair.createdAt),
      wasReleased:
        (await exists({ ...ofFailure, ...promotedBy() })) ||
        (await exists({ patchHash, ...promotedBy({ version: { agentId: live.agentId } }) })),
      dismissed: Boolean(repair.failure?.dismissedWhy),
      people: {
        rejected: await exists({ ...ofFailure, reviews: { some: { judgement: "rejected" } } }),
        edited: await exists({ ...ofFailure, editedBy: { not: null } }),
        askedForMore: repairs.some(({ hint }) => hint !== null),
        approvedAnother: await exists({
          ...ofFailure,
          patchHash: { not: patchHash },
          reviews: { some: { judgement: "approved" } },
        }),
      },
    };
    const isOpen =
      blocker === null &&
      standing.review === null &&
      standing.rolledBackIn === null &&
      !repair.failure?.dismissedAt &&
      !survivor.hasNewerRepair;
    survivors.push({ ...survivor, id, position, isOpen, holds: holdsOn(situation, survivor) });
  }
  return { situation, survivors: survivors.sort((a, b) => b.decision.confidence - a.decision.confidence) };
}
