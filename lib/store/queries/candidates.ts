import { Refusal } from "@/lib/base/refusal";
import type { Patch } from "@/lib/engine/workflow/patch";
import type { Queries } from "@/lib/store/database";
import type { GateOutcome, Judgement, Prisma } from "@/lib/store/generated/client";
import { isActive } from "@/lib/store/queue/jobs";
import { stored } from "@/lib/store/stored/stored";
import { lockedTexts } from "./agents";
import { type Changes, changesSince } from "./changes-since";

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
};

/** The review that stands for a candidate, among those of its patch in its failure, the newest first. */
export function reviewInForce<Review extends { candidateId: string; judgement: Judgement }>(
  reviews: Review[],
  id: string,
): Review | null {
  const found = reviews.find(({ candidateId, judgement }) => candidateId === id || judgement === "rejected");
  const isLifted = found?.judgement === "rejected" && found !== reviews[0];
  return isLifted ? null : (found ?? null);
}

async function reviewsOf(
  db: Queries,
  id: string,
  patchHash: string,
  failureId: string,
): Promise<Pick<Standing, "review" | "nextReview">> {
  const reviews = await db.review.findMany({
    where: { candidate: { patchHash, generation: { repair: { failureId } } } },
    orderBy: { number: "desc" },
    omit: { createdAt: true },
  });
  return { review: reviewInForce(reviews, id), nextReview: (reviews[0]?.number ?? 0) + 1 };
}

export async function findStanding(db: Queries, id: string): Promise<Standing | null> {
  const baseVersion = { select: { agentId: true, number: true, hash: true } };
  const failure = { select: { id: true, callCount: true } };
  const row = await db.candidate.findUnique({
    where: { id },
    select: {
      body: true,
      patchHash: true,
      outcome: true,
      harmless: true,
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
    patch: stored("candidate", row.body).patch,
    outcome: row.outcome,
    harmless: row.harmless,
    replacedBy: row.replacedBy?.editedBy ?? null,
    locked: await lockedTexts(db, agentId),
    repairRunning: isActive(repair.job),
    failingCalls: repair.failure.callCount,
    changes: await changesSince(db, repair.id, number),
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

export async function addReview(db: Queries, data: Prisma.ReviewUncheckedCreateInput): Promise<void> {
  await db.review.create({ data });
}
