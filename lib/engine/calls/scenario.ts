import { z } from "zod";
import { LIMITS } from "@/lib/base/limits";
import { readNamedList } from "@/lib/base/read-named-list";
import type { SourceFile } from "@/lib/base/source-file";
import type { Condition } from "@/lib/engine/workflow/conditions";
import { conditionSchema } from "@/lib/engine/workflow/conditions";
/** An answer for a tool, as people write it: for these arguments, or for any. */
export const writtenSampleSchema = z.object({
  name: z.string(),
  arguments: z.record(z.string(), z.json()).nullish(),
  result: z.json(),
});

const { lines, conditions, characters } = LIMITS.scenario;
const words = z.string().trim().min(1).max(characters);

export const scenarioSchema = z
  .strictObject({
    name: z.string().trim().min(1).max(LIMITS.nameLength),
    /** The caller's lines, whatever the agent says. */
    says: z.array(words).min(1).max(lines).optional(),
    /** The brief of a simulated caller. */
    caller: words.optional(),
    context: z.record(z.string(), z.unknown()).optional(),
    expect: z.array(conditionSchema).max(conditions).optional(),
    forbid: z.array(conditionSchema).max(conditions).optional(),
    /** These come before the agent's own samples. */
    toolSamples: z.array(writtenSampleSchema).optional(),
    /** When the call takes place, so that "Friday" stays the day that its tools answer for. */
    startedAt: z.iso.datetime({ offset: true }).optional(),
    /** The id of the call that it was saved from. */
    from: z.string().optional(),
  })
  .refine(({ says, caller }) => (says === undefined) !== (caller === undefined), 'give either "says" or "caller"');

/** A saved conversation, and what must and must not happen in it. */
export type Scenario = z.infer<typeof scenarioSchema>;

export const conditionsIn = ({ expect = [], forbid = [] }: Scenario): Condition[] => [...expect, ...forbid];

export function readScenarios(file: SourceFile): Scenario[] {
  return readNamedList(file, "scenario", scenarioSchema, LIMITS.scenarios);
}
