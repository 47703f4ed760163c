"use server";

import type { z } from "zod";
import { promotionSchema, rollbackSchema } from "@/lib/release/release-schemas";
import { type ActionResult, action } from "@/lib/server/request";

export async function promoteAction(input: z.input<typeof promotionSchema>): Promise<ActionResult<number>> {
  return action("release", promotionSchema, input, (context, promotion) =>
    context.promote(context, promotion, context.person),
  );
}

export async function rollBackAction(input: z.input<typeof rollbackSchema>): Promise<ActionResult<number>> {
  return action("release", rollbackSchema, input, (context, rollback) =>
    context.rollBack(context, rollback, context.person),
  );
}
