"use server";

import type { z } from "zod";
import { promote, promotionSchema } from "@/lib/release/promote";
import { rollBack, rollbackSchema } from "@/lib/release/roll-back";
import { type CorrectionInput, correctionSchema } from "@/lib/review/correction-schema";
import { reviewCandidate, reviewSchema } from "@/lib/review/review-candidate";
import { type ActionResult, action } from "@/lib/server/request";

export async function reviewAction(input: z.input<typeof reviewSchema>): Promise<ActionResult<void>> {
  return action(reviewSchema, input, ({ db, person }, review) => reviewCandidate(db, review, person.name));
}

export async function promoteAction(input: z.input<typeof promotionSchema>): Promise<ActionResult<number>> {
  return action(promotionSchema, input, ({ db, person }, promotion) => promote(db, promotion, person.name));
}

export async function rollBackAction(input: z.input<typeof rollbackSchema>): Promise<ActionResult<number>> {
  return action(rollbackSchema, input, ({ db, person }, rollback) => rollBack(db, rollback, person.name));
}

export async function correctAction(input: CorrectionInput): Promise<ActionResult<string | null>> {
  return action(correctionSchema, input, ({ db, person, correctTurn }, correction) =>
    correctTurn(db, correction, person.name),
  );
}
