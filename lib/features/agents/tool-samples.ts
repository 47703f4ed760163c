import { z } from "zod";
import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import { jsonWithoutCards } from "@/lib/base/privacy/cards";
import { Refusal } from "@/lib/base/refusal";
import type { ToolSample } from "@/lib/engine/replay/agent";
import type { Database } from "@/lib/store/database";
import { reviseAgent, setupOf } from "@/lib/store/queries/agents";

const text = z.string().trim().max(20_000, "A saved tool answer can be 20,000 characters at most.");

/** A tool's sample answer as a designer types it. Empty arguments mean any. */
export const sampleSchema = z.object({
  name: z
    .string()
    .trim()
    .regex(/^[\w-]{1,200}$/, "Name the tool as the model calls it, such as check_stock."),
  arguments: text
    .nullable()
    .transform((typed) => typed || null)
    .refine(
      (typed) => typed === null || z.record(z.string(), z.json()).safeParse(jsonOrUndefined(typed)).success,
      'The arguments must be a JSON object, such as {"day": "Friday"}, or empty.',
    ),
  result: text.refine(
    (typed) => jsonOrUndefined(typed) !== undefined,
    'The answer must be JSON, such as {"status": "success"}.',
  ),
});

const MOST_SAMPLES = 100;

type SampleKey = Pick<ToolSample, "name" | "arguments">;

/** Changes one sample in the stored list, so that a page which is out of date loses no other. */
function replaceSample(db: Database, agentId: string, key: SampleKey, next: ToolSample[]): Promise<void> {
  return db.$transaction(async (tx) => {
    const before = (await setupOf(tx, agentId)).toolSamples;
    const at = before.findIndex((sample) => sample.name === key.name && sample.arguments === key.arguments);
    const after = at === -1 ? [...before, ...next] : before.toSpliced(at, 1, ...next);
    if (after.length > MOST_SAMPLES) throw new Refusal(`An agent can have ${MOST_SAMPLES} saved tool answers at most.`);
    const toolSamples = JSON.stringify(after);
    if (toolSamples !== JSON.stringify(before)) await reviseAgent(tx, agentId, { toolSamples });
  });
}

/** It replaces the one with the same tool and arguments. */
export function addToolSample(db: Database, agentId: string, typed: ToolSample): Promise<void> {
  const sample = {
    ...typed,
    arguments: typed.arguments && jsonWithoutCards(typed.arguments),
    result: jsonWithoutCards(typed.result),
  };
  return replaceSample(db, agentId, sample, [sample]);
}

export function removeToolSample(db: Database, agentId: string, key: SampleKey): Promise<void> {
  return replaceSample(db, agentId, key, []);
}
