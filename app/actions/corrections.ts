"use server";

import { type CorrectionInput, correctionSchema } from "@/lib/features/review/decision-schemas";
import { type ActionResult, action } from "@/lib/server/request";

export async function correctAction(input: CorrectionInput): Promise<ActionResult<string | null>> {
  return action("design", correctionSchema, input, ({ db, person, correctTurn }, correction) =>
    correctTurn(db, correction, person.name),
  );
}
