"use server";

import type { z } from "zod";
import type { Stop } from "@/lib/features/release/stop";
import { numberOrStop } from "@/lib/features/release/stop";
import { jointPromotionSchema, putBackSchema, togetherSchema } from "@/lib/features/together/together-schemas";
import type { ActionResult } from "@/lib/server/request";
import { action } from "@/lib/server/request";
export async function replayTogetherAction(input: z.input<typeof togetherSchema>): Promise<ActionResult<string>> {
  return action("design", togetherSchema, input, ({ db, replayTogether }, chosen) => replayTogether(db, chosen));
}

export async function promoteTogetherAction(
  input: z.input<typeof jointPromotionSchema>,
): Promise<ActionResult<number | Stop>> {
  return action("release", jointPromotionSchema, input, (context, promotion) =>
    numberOrStop(context.promoteTogether(context, promotion, { name: context.person.name })),
  );
}

export async function putBackAction(input: z.input<typeof putBackSchema>): Promise<ActionResult<string>> {
  return action("release", putBackSchema, input, ({ db, person, putBack }, undone) => putBack(db, undone, person));
}
