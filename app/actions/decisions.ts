"use server";

import type { z } from "zod";
import { reviewSchema } from "@/lib/review/decision-schemas";
import { type ActionResult, action } from "@/lib/server/request";

export async function reviewAction(input: z.input<typeof reviewSchema>): Promise<ActionResult<void>> {
  return action("design", reviewSchema, input, ({ db, person, reviewCandidate }, review) =>
    reviewCandidate(db, review, person.name),
  );
}
