import { z } from "zod";
import { CAVEAT_KINDS } from "@/lib/engine/gate/evidence";
import { candidateView } from "@/lib/features/review/candidate-view";
import { repairView } from "@/lib/features/review/repair-view";
import type { Queries } from "@/lib/store/database";
import { GateOutcome, JobStatus, Judgement, RepairOutcome } from "@/lib/store/generated/enums";
import { liveVersion } from "@/lib/store/queries/versions";
import { id, masked } from "./fields";

export const standingReviewSchema = z.object({ number: z.int(), judgement: z.enum(Judgement), by: z.string() });

const candidateSchema = z.object({
  id,
  title: z.string(),
  target: z.string().describe("The name of the node that it patches."),
  rationale: masked,
  changes: z.array(z.object({ title: z.string(), field: z.string(), before: z.string(), after: z.string() })),
  decision: z
    .object({
      outcome: z.enum(GateOutcome),
      reason: masked,
      caveats: z.array(masked),
      warnings: z
        .array(z.object({ kind: z.enum(CAVEAT_KINDS), text: masked }))
        .describe("The caveats, each with its kind."),
      confidence: z.number(),
    })
    .nullable()
    .describe("Null until replay has decided."),
  review: standingReviewSchema.nullable(),
  isLive: z.boolean(),
  promotionBlocker: masked.nullable().describe("Why it cannot be promoted now."),
});

export const repairSchema = z.object({
  id,
  failureId: id,
  agentId: id,
  status: z.enum(JobStatus),
  message: masked.nullable().describe("Why it stopped."),
  baseVersion: z.int(),
  liveVersion: z.int(),
  outcome: z.enum(RepairOutcome).nullable(),
  reason: masked.nullable(),
  recommended: id.nullable().describe("The id of the best patch that passed replay."),
  candidates: z.array(candidateSchema).describe("The latest patches that the repair wrote."),
});

/** The latest repair that matches. */
export async function repairResult(
  db: Queries,
  where: { id: string } | { failureId: string },
): Promise<z.input<typeof repairSchema> | null> {
  const found = await db.repair.findFirst({
    where,
    orderBy: { createdAt: "desc" },
    select: { id: true, failure: { select: { id: true, agentId: true } } },
  });
  if (!found?.failure) return null;
  const live = await liveVersion(db, found.failure.agentId);
  const { job, base, round } = await repairView(db, found.id, live, candidateView);
  const { outcome = null, reason = null, recommended = null, candidates = [] } = round ?? {};
  return {
    id: found.id,
    failureId: found.failure.id,
    agentId: found.failure.agentId,
    status: job?.status ?? "done",
    message: job?.message ?? null,
    baseVersion: base,
    liveVersion: live.number,
    outcome,
    reason,
    recommended: recommended === null ? null : (candidates[recommended]?.id ?? null),
    candidates: candidates.map(({ decision, ...candidate }) => ({
      ...candidate,
      decision: decision && {
        ...decision,
        caveats: decision.caveats.map(({ text }) => text),
        warnings: decision.caveats,
      },
    })),
  };
}
