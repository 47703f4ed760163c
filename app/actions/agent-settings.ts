"use server";

import { z } from "zod";
import { changeSampleRate, removeAgent, renameAgent } from "@/lib/features/agents/manage-agent";
import { type ActionResult, action } from "@/lib/server/request";

const agent = z.object({ agentId: z.string() });
const rateSchema = agent.extend({ rate: z.number().min(0).max(1) });
const nameSchema = agent.extend({
  name: z
    .string()
    .trim()
    .min(1, "Enter a name.")
    .max(200, "Keep the name to 200 characters.")
    .regex(/^\P{Cc}*$/u, "Keep the name to one line."),
});

export async function renameAgentAction(input: z.input<typeof nameSchema>): Promise<ActionResult<void>> {
  return action("administer", nameSchema, input, ({ db, person }, { agentId, name }) =>
    renameAgent(db, agentId, name, person.name),
  );
}

export async function saveSampleRateAction(input: z.input<typeof rateSchema>): Promise<ActionResult<void>> {
  return action("administer", rateSchema, input, ({ db, person }, { agentId, rate }) =>
    changeSampleRate(db, agentId, rate, person.name),
  );
}

export async function removeAgentAction(input: z.input<typeof agent>): Promise<ActionResult<void>> {
  return action("administer", agent, input, ({ db, person }, { agentId }) => removeAgent(db, agentId, person.name));
}
