"use server";

import type { Added } from "@/lib/jobs/add-files";
import { Refusal } from "@/lib/server/refusal";
import { type ActionResult, action } from "@/lib/server/request";
import { filesOf, uploadSchema } from "@/lib/server/uploads";

export async function addAgentAction(input: FormData): Promise<ActionResult<Added>> {
  return action(uploadSchema, input, async ({ db, addAgent }, form) => {
    const [workflow] = await filesOf(form, "workflow");
    if (!workflow) throw new Refusal("Choose the agent's export from Dograh.");
    const [tools] = await filesOf(form, "tools");
    return addAgent(db, {
      workflow,
      tools,
      knowledge: await filesOf(form, "knowledge"),
      calls: await filesOf(form, "calls"),
    });
  });
}

export async function addCallsAction(input: FormData): Promise<ActionResult<Added>> {
  return action(uploadSchema, input, async ({ db, addCalls }, form) => {
    const calls = await filesOf(form, "calls");
    if (calls.length === 0) throw new Refusal("Choose a file of calls.");
    return addCalls(db, String(form.get("agentId")), calls);
  });
}
