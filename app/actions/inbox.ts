"use server";

import { z } from "zod";
import { type Dismissal, dismissalSchema, setDismissed } from "@/lib/features/inbox/dismiss";
import { type ActionResult, action } from "@/lib/server/request";

export async function dismissAction(input: Dismissal): Promise<ActionResult<void>> {
  return action("design", dismissalSchema, input, ({ db, person }, dismissal) =>
    setDismissed(db, dismissal, person.name),
  );
}

export async function keepReturnedFixAction(failureId: string): Promise<ActionResult<void>> {
  return action("release", z.object({ failureId: z.string() }), { failureId }, ({ db, person, keepReturnedFix }) =>
    keepReturnedFix(db, failureId, person.name),
  );
}
