"use server";

import type { z } from "zod";
import { promotionSchema, rollbackSchema } from "@/lib/release/release-schemas";
import { type ActionResult, action } from "@/lib/server/request";

export async function promoteAction(input: z.input<typeof promotionSchema>): Promise<ActionResult<number>> {
  return action("release", promotionSchema, input, ({ db, person, promote }, promotion) =>
    promote(db, promotion, person.name),
  );
}

export async function rollBackAction(input: z.input<typeof rollbackSchema>): Promise<ActionResult<number>> {
  return action("release", rollbackSchema, input, ({ db, person, rollBack }, rollback) =>
    rollBack(db, rollback, person.name),
  );
}
