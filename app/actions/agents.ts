"use server";

import { z } from "zod";
import { Refusal } from "@/lib/base/refusal";
import type { Added } from "@/lib/features/agents/add-files";
import { readAll, type Sent, sentSchema, withFiles } from "@/lib/features/agents/uploads";
import { type ActionResult, action } from "@/lib/server/request";

const callsSchema = z.object({ agentId: z.string(), sent: sentSchema });

export async function addAgentAction(input: Sent): Promise<ActionResult<Added>> {
  return action("administer", sentSchema, input, ({ db, uploads, addAgent }, sent) =>
    withFiles(uploads, sent, async (files) => {
      const [workflow] = await readAll(files.workflow);
      if (!workflow) throw new Refusal("Choose the agent's export from Dograh.");
      const [tools] = await readAll(files.tools);
      return addAgent(db, { workflow, tools, knowledge: await readAll(files.knowledge), calls: files.calls ?? [] });
    }),
  );
}

export async function addCallsAction(input: z.input<typeof callsSchema>): Promise<ActionResult<Added>> {
  return action("design", callsSchema, input, ({ db, uploads, addCalls }, { agentId, sent }) =>
    withFiles(uploads, sent, ({ calls = [] }) => {
      if (calls.length === 0) throw new Refusal("Choose a file of calls.");
      return addCalls(db, agentId, calls);
    }),
  );
}
