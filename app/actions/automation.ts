"use server";

import type { z } from "zod";
import { pauseSchema, policySchema } from "@/lib/features/automation/policy-schema";
import { type ActionResult, action } from "@/lib/server/request";

export async function savePolicyAction(input: z.input<typeof policySchema>): Promise<ActionResult<void>> {
  return action("administer", policySchema, input, ({ db, person, savePolicy }, policy) =>
    savePolicy(db, policy, person.name),
  );
}

export async function pauseAction(input: z.input<typeof pauseSchema>): Promise<ActionResult<void>> {
  return action("administer", pauseSchema, input, ({ db, person, setPaused }, { paused }) =>
    setPaused(db, paused, person.name),
  );
}
