"use server";

import { z } from "zod";
import type { Added } from "@/lib/jobs/add-files";
import { Refusal } from "@/lib/server/refusal";
import { type ActionResult, action } from "@/lib/server/request";
import { type Sent, sentSchema, takeFiles } from "@/lib/server/uploads";

const callsSchema = z.object({ agentId: z.string(), sent: sentSchema });

export async function addAgentAction(input: Sent): Promise<ActionResult<Added>> {
  return action(sentSchema, input, async ({ db, uploads, addAgent }, sent) => {
    const { workflow: [workflow] = [], tools = [], knowledge = [], calls = [] } = await takeFiles(uploads, sent);
    if (!workflow) throw new Refusal("Choose the agent's export from Dograh.");
    return addAgent(db, { workflow, tools: tools[0], knowledge, calls });
  });
}

export async function addCallsAction(input: z.input<typeof callsSchema>): Promise<ActionResult<Added>> {
  return action(callsSchema, input, async ({ db, uploads, addCalls }, { agentId, sent }) => {
    const { calls = [] } = await takeFiles(uploads, sent);
    if (calls.length === 0) throw new Refusal("Choose a file of calls.");
    return addCalls(db, agentId, calls);
  });
}
