import type { Candidate } from "@/lib/propose/candidate";
import type { Patch } from "@/lib/workflow/patch";
import { wasCorrectedSince } from "./corrections";
import type { Queries } from "./database";
import type { GateOutcome, Judgement, Prisma } from "./generated/client";
import { isActive } from "./jobs";
import { fromJson } from "./json";

/** All that decides whether a candidate may be reviewed or promoted. */
export type Standing = {
  id: string;
  agentId: string;
  failureId: string;
  patch: Patch;
  outcome: GateOutcome | null;
  /** The failure did not come back, and the thorough gate found nothing broken. */
  harmless: boolean;
  repairId: string;
  repairRunning: boolean;
  failingCalls: number;
  /** What answers are judged by has changed since the replay. */
  truthChanged: boolean;
  base: { number: number; hash: string };
  review: { number: number; judgement: Judgement; reason: string | null; note: string; by: string } | null;
};

export async function findStanding(db: Queries, id: string): Promise<Standing | null> {
  const baseVersion = { select: { agentId: true, number: true, hash: true } };
  const failure = { select: { id: true, callCount: true, agent: { select: { revision: true } } } };
  const row = await db.candidate.findUnique({
    where: { id },
    select: {
      body: true,
      outcome: true,
      harmless: true,
      reviews: { orderBy: { number: "desc" }, take: 1, omit: { createdAt: true, candidateId: true } },
      generation: {
        select: {
          repair: { select: { id: true, job: true, revision: true, createdAt: true, failure, baseVersion } },
        },
      },
    },
  });
  if (!row) return null;
  const { repair } = row.generation;
  if (!repair.failure) return null;
  return {
    id,
    agentId: repair.baseVersion.agentId,
    failureId: repair.failure.id,
    repairId: repair.id,
    patch: fromJson<Candidate>(row.body).patch,
    outcome: row.outcome,
    harmless: row.harmless,
    repairRunning: isActive(repair.job),
    failingCalls: repair.failure.callCount,
    truthChanged:
      repair.revision !== repair.failure.agent.revision ||
      (await wasCorrectedSince(db, repair.failure.id, repair.createdAt)),
    base: repair.baseVersion,
    review: row.reviews[0] ?? null,
  };
}

export async function addReview(db: Queries, data: Prisma.ReviewUncheckedCreateInput): Promise<void> {
  await db.review.create({ data });
}
