"use server";

import type { z } from "zod";

import { type CorrectionInput, correctionSchema } from "@/lib/review/correction-schema";
import { promotionSchema, reviewSchema, rollbackSchema } from "@/lib/review/decision-schemas";
import { type ActionResult, action } from "@/lib/server/request";

export async function reviewAction(input: z.input<typeof reviewSchema>): Promise<ActionResult<void>> {
  return action(reviewSchema, input, ({ db, person, reviewCandidate }, review) =>
    reviewCandidate(db, review, person.name),
  );
}

export async function promoteAction(input: z.input<typeof promotionSchema>): Promise<ActionResult<number>> {
  return action(promotionSchema, input, ({ db, person, promote }, promotion) => promote(db, promotion, person.name));
}

export async function rollBackAction(input: z.input<typeof rollbackSchema>): Promise<ActionResult<number>> {
  return action(rollbackSchema, input, ({ db, person, rollBack }, rollback) => rollBack(db, rollback, person.name));
}

export async function correctAction(input: CorrectionInput): Promise<ActionResult<string | null>> {
  return action(correctionSchema, input, ({ db, person, correctTurn }, correction) =>
    correctTurn(db, correction, person.name),
  );
}
