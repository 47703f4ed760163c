"use server";

import { type Dismissal, dismissalSchema, setDismissed } from "@/lib/features/inbox/dismiss";
import { type ActionResult, action } from "@/lib/server/request";

export async function dismissAction(input: Dismissal): Promise<ActionResult<void>> {
  return action("design", dismissalSchema, input, ({ db, person }, dismissal) =>
    setDismissed(db, dismissal, person.name),
  );
}
