"use server";

import type { z } from "zod";
import { askSchema, followUpSchema, keepSchema } from "@/lib/features/ask/ask-schemas";
import { type ActionResult, action } from "@/lib/server/request";

export async function askAction(input: z.input<typeof askSchema>): Promise<ActionResult<string>> {
  return action("design", askSchema, input, ({ db, person, askAgent }, ask) => askAgent(db, ask, person.name));
}

export async function followUpAction(input: z.input<typeof followUpSchema>): Promise<ActionResult<void>> {
  return action("design", followUpSchema, input, ({ db, followUp }, ask) => followUp(db, ask));
}

export async function keepAskAction(input: z.input<typeof keepSchema>): Promise<ActionResult<void>> {
  return action("design", keepSchema, input, ({ db, keepAsk }, kept) => keepAsk(db, kept));
}
