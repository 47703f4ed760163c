import { Refusal } from "@/lib/base/refusal";
import type { Patch } from "@/lib/engine/workflow/patch";
import type { Queries } from "@/lib/store/database";
import type { GateOutcome, Judgement, Prisma } from "@/lib/store/generated/client";
import { isActive } from "@/lib/store/queue/jobs";
import { stored } from "@/lib/store/stored/stored";
import { lockedTexts } from "./agents";
import { type Changes, changesSince } from "./changes-since";
import { withReplacements } from "./replacements";

/** All that decides whether a candidate may be reviewed or promoted. */
export type Standing = {
  id: string;
  agentId: string;
  failureId: string;
  patch: Patch;
  outcome: GateOutcome | null;
  /** The failure did not come back, and the thorough gate found nothing broken. */
  harmless: boolean;
  /** Who has edited it into a new revision. */
  replacedBy: string | null;
  /** The agent's locked passages. */
  locked: string[];
  repairId: string;
  repairRunning: boolean;
  failingCalls: number;
  changes: Changes;
  /** Since this repair began, a replay rejected the same patch on the same content. */
  failedSince: boolean;
  base: { number: number; hash: string };
  /** A rejection holds for the same patch in every repair of the failure, and an approval only where it was given. */
  review: { number: number; judgement: Judgement; reason: string | null; note: string; by: string } | null;
  nextReview: number;
  /** The version that rolled back this patch, from whichever repair of the failure it was promoted. */
  rolledBackIn: number | null;
  /** The version, published in Dograh, that dropped it. */
  undoneIn: number | null;
};

type Judged = { candidateId: string; number: number; judgement: Judgement; createdAt: Date };

/** One patch, as it stands in one repair of a failure. */
export type Twin<Review extends Judged> = { reviews: Review[]; rolledBackIn: number | null; rolledBackAt: Date | null };

/** What people have said of a candidate, and done with it, in all of its failure's repairs. A rollback voids approvals. */
export function recordOf<Review extends Judged>(
  twins: Twin<Review>[],
  id: string,
): { review: Review | null; nextReview: number; rolledBackIn: number | null } {
  const reviews = twins.flatMap((twin) => twin.reviews).sort((a, b) => b.number - a.number);
  const [rollback] = twins.toSorted((a, b) => Number(b.rolledBackIn) - Number(a.rolledBackIn));
  const found = reviews.find(({ candidateId, judgement }) => candidateId === id || judgement === "rejected");
  const isVoid =
    found?.judgement === "rejected" ? found !== reviews[0] : Number(found?.createdAt) < Number(rollback?.rolledBackAt);
  return {
    review: isVoid ? null : (found ?? null),
    nextReview: (reviews[0]?.number ?? 0) + 1,
    rolledBackIn: rollback?.rolledBackIn ?? null,
  };
}

async function reviewsOf(
  db: Queries,
  id: string,
  patchHash: string,
  failureId: string,
): Promise<Pick<Standing, "review" | "nextReview" | "rolledBackIn">> {
  const twins = await db.candidate.findMany({
    where: { patchHash, generation: { repair: { failureId } } },
    select: { reviews: true, rolledBackIn: true, rolledBackAt: true },
  });
  const { review, ...record } = recordOf(twins, id);
  if (!review) return { ...record, review };
  const { createdAt: _, ...shown } = review;
  return { ...record, review: shown };
}

/** `changes` are those of its generation, where the caller has read them already. */
export async function findStanding(db: Queries, id: string, changes?: Changes): Promise<Standing | null> {
  const baseVersion = { select: { agentId: true, number: true, hash: true } };
  const failure = { select: { id: true, callCount: true } };
  const row = await db.candidate.findUnique({
    where: { id },
    select: {
      body: true,
      patchHash: true,
      outcome: true,
      harmless: true,
      undoneIn: true,
      replacedBy: { select: { editedBy: true } },
      generation: {
        select: { number: true, repair: { select: { id: true, job: true, createdAt: true, failure, baseVersion } } },
      },
    },
  });
  if (!row) return null;
  const { repair, number } = row.generation;
  if (!repair.failure) return null;
  const { agentId, hash } = repair.baseVersion;
  const rejections = await db.candidate.count({
    where: {
      patchHash: row.patchHash,
      rejectedAt: { gt: repair.createdAt },
      generation: { repair: { baseVersion: { agentId, hash } } },
    },
  });
  return {
    id,
    agentId,
    failureId: repair.failure.id,
    repairId: repair.id,
    patch: await withReplacements(db, agentId, stored("candidate", row.body).patch),
    outcome: row.outcome,
    harmless: row.harmless,
    undoneIn: row.undoneIn,
    replacedBy: row.replacedBy?.editedBy ?? null,
    locked: await lockedTexts(db, agentId),
    repairRunning: isActive(repair.job),
    failingCalls: repair.failure.callCount,
    changes: changes ?? (await changesSince(db, repair.id, number)),
    failedSince: rejections > 0,
    base: repair.baseVersion,
    ...(await reviewsOf(db, id, row.patchHash, repair.failure.id)),
  };
}

export async function requireStanding(db: Queries, id: string): Promise<Standing> {
  const standing = await findStanding(db, id);
  if (!standing) throw new Refusal("This patch no longer exists.");
  return standing;
}

/** Narrows to these repairs' candidates by an index. Sorted by their repair, SQLite would otherwise read them all. */
export async function ofRepairs(db: Queries, repair: Prisma.RepairWhereInput): Promise<Prisma.CandidateWhereInput> {
  const generations = await db.generation.findMany({ where: { repair }, select: { id: true } });
  return { generationId: { in: generations.map(({ id }) => id) } };
}

export async function addReview(db: Queries, data: Prisma.ReviewUncheckedCreateInput): Promise<void> {
  await db.review.create({ data });
}
