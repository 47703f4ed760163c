import { z } from "zod";
import { promote } from "@/lib/features/release/promote";
import { promotionSchema } from "@/lib/features/release/release-schemas";
import { startRepair } from "@/lib/features/repair/start-repair";
import { reviewSchema } from "@/lib/features/review/decision-schemas";
import { reviewCandidate } from "@/lib/features/review/review-candidate";
import { id } from "@/lib/server/api/fields";
import { operation } from "@/lib/server/api/operation";
import { repairResult, repairSchema, standingReviewSchema } from "@/lib/server/api/repair-result";
import { findStanding } from "@/lib/store/queries/candidates";
import { releasedSchema } from "./agents";

const [approval, rejection] = reviewSchema.options;

export const REPAIR_OPERATIONS = {
  startRepair: operation(
    {
      method: "POST",
      path: "/failures/{failureId}/repairs",
      summary: "Start a repair. While one is under way, this answers with that one",
      guard: { need: "design" },
      params: { failureId: id },
      status: 202,
      result: repairSchema,
    },
    async ({ db }, { failureId }) => {
      if ((await db.failure.count({ where: { id: failureId } })) > 0) await startRepair(db, failureId);
      return repairResult(db, { failureId });
    },
  ),
  getRepair: operation(
    {
      method: "GET",
      path: "/repairs/{repairId}",
      summary: "Read a repair's progress and its patches",
      guard: { need: "view" },
      params: { repairId: id },
      result: repairSchema,
    },
    ({ db }, { repairId }) => repairResult(db, { id: repairId }),
  ),
  review: operation(
    {
      method: "POST",
      path: "/candidates/{candidateId}/review",
      summary: "Approve or reject a patch. `seen` is the number of its latest review, or 0",
      guard: { need: "design" },
      params: { candidateId: id },
      body: z.discriminatedUnion("judgement", [
        approval.omit({ candidateId: true }).strict(),
        rejection.omit({ candidateId: true }).strict(),
      ]),
      result: standingReviewSchema,
    },
    async ({ db, person }, { candidateId }, body) => {
      if (await findStanding(db, candidateId)) await reviewCandidate(db, { ...body, candidateId }, person.name);
      return (await findStanding(db, candidateId))?.review ?? null;
    },
  ),
  promote: operation(
    {
      method: "POST",
      path: "/candidates/{candidateId}/promote",
      summary: "Make a patch that passed replay live, if `seenLive` is still the live version",
      guard: { need: "release" },
      params: { candidateId: id },
      body: promotionSchema.omit({ candidateId: true }).strict(),
      result: releasedSchema,
    },
    async (caller, { candidateId }, body) =>
      (await findStanding(caller.db, candidateId))
        ? { liveVersion: await promote(caller, { ...body, candidateId }, caller.person) }
        : null,
  ),
};
