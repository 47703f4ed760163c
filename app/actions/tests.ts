"use server";

import { z } from "zod";
import { Refusal } from "@/lib/base/refusal";
import { readAll, sentSchema, withFiles } from "@/lib/features/agents/uploads";
import type { RunEstimate } from "@/lib/features/tests/plan-run";
import type { Imported } from "@/lib/features/tests/save-scenarios";
import {
  agentSchema,
  conversationSchema,
  planSchema,
  trySchema,
  writtenSchema,
} from "@/lib/features/tests/test-schemas";
import { type ActionResult, action } from "@/lib/server/request";

const deleteSchema = agentSchema.extend({ names: z.array(z.string()) });
const importSchema = agentSchema.extend({ sent: sentSchema, others: z.enum(["keep", "remove"]) });
const draftSchema = agentSchema.extend({ rewrite: z.boolean() });
const runSchema = planSchema.extend(agentSchema.shape);

export async function writeScenarioAction(input: z.input<typeof writtenSchema>): Promise<ActionResult<void>> {
  return action("design", writtenSchema, input, ({ db, writeScenario }, written) => writeScenario(db, written));
}

export async function saveConversationAction(input: z.input<typeof conversationSchema>): Promise<ActionResult<string>> {
  return action("design", conversationSchema, input, ({ db, saveConversation }, asked) => saveConversation(db, asked));
}

export async function deleteScenariosAction(input: z.input<typeof deleteSchema>): Promise<ActionResult<void>> {
  return action("design", deleteSchema, input, ({ db, deleteScenarios }, { agentId, names }) =>
    deleteScenarios(db, agentId, names),
  );
}

export async function importScenariosAction(input: z.input<typeof importSchema>): Promise<ActionResult<Imported>> {
  return action("design", importSchema, input, async ({ db, uploads, importScenarios }, { agentId, sent, others }) => {
    const [file] = await withFiles(uploads, sent, (files) => readAll(files.scenarios));
    if (!file) throw new Refusal("Choose a file of scenarios.");
    return importScenarios(db, agentId, file, others);
  });
}

export async function draftScenariosAction(input: z.input<typeof draftSchema>): Promise<ActionResult<number>> {
  return action("design", draftSchema, input, ({ db, draftSuite }, { agentId, rewrite }) =>
    draftSuite(db, agentId, rewrite),
  );
}

/** Not a view: the chosen names would not fit an address, and a draft is fetched from Dograh. */
export async function estimateRunAction(input: z.input<typeof runSchema>): Promise<ActionResult<RunEstimate>> {
  return action("design", runSchema, input, (context, { agentId, ...plan }) =>
    context.estimateRun(context, agentId, plan),
  );
}

export async function startRunAction(input: z.input<typeof runSchema>): Promise<ActionResult<string>> {
  return action("design", runSchema, input, (context, { agentId, ...plan }) =>
    context.startRun(context, agentId, plan, context.person.name),
  );
}

export async function resumeRunAction(testRunId: string): Promise<ActionResult<void>> {
  return action("design", z.object({ testRunId: z.string() }), { testRunId }, ({ db, resumeRun }) =>
    resumeRun(db, testRunId),
  );
}

export async function fileTryAction(input: z.input<typeof trySchema>): Promise<ActionResult<string>> {
  return action("design", trySchema, input, ({ db, fileTry }, tried) => fileTry(db, tried));
}
