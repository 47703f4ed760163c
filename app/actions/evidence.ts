"use server";

import { z } from "zod";
import { Refusal } from "@/lib/base/refusal";
import { addToolSample, removeToolSample, sampleSchema } from "@/lib/features/agents/tool-samples";
import { readAll, sentSchema, withFiles } from "@/lib/features/agents/uploads";
import { type ActionResult, action } from "@/lib/server/request";
import { setPinned } from "@/lib/store/queries/calls";

const agent = z.object({ agentId: z.string() });
const pinSchema = z.object({ callId: z.int32(), pinned: z.boolean() });
const oneSample = agent.extend({ sample: sampleSchema });
const editSchema = agent.extend({ sent: sentSchema });

export async function pinAction(input: z.input<typeof pinSchema>): Promise<ActionResult<void>> {
  return action("design", pinSchema, input, ({ db }, { callId, pinned }) => setPinned(db, callId, pinned));
}

export async function addSampleAction(input: z.input<typeof oneSample>): Promise<ActionResult<void>> {
  return action("design", oneSample, input, ({ db }, { agentId, sample }) => addToolSample(db, agentId, sample));
}

export async function removeSampleAction(input: z.input<typeof oneSample>): Promise<ActionResult<void>> {
  return action("design", oneSample, input, ({ db }, { agentId, sample }) => removeToolSample(db, agentId, sample));
}

export async function replayEditAction(input: z.input<typeof editSchema>): Promise<ActionResult<string>> {
  return action("design", editSchema, input, async ({ db, uploads, replayEdit }, { agentId, sent }) => {
    const [file] = await withFiles(uploads, sent, (files) => readAll(files.workflow));
    if (!file) throw new Refusal("Choose the edited export from Dograh.");
    return replayEdit(db, agentId, file);
  });
}
