import { z } from "zod";
import { LIMITS } from "@/lib/base/limits";
import { formatNumber } from "@/lib/base/wording";
import { conditionSchema } from "@/lib/engine/workflow/conditions";

const { lines, characters, conditions, tries } = LIMITS.scenario;

export const agentSchema = z.object({ agentId: z.string() });

const name = z
  .string()
  .trim()
  .min(1, "Give the scenario a name.")
  .max(LIMITS.nameLength, `A name has at most ${LIMITS.nameLength} characters.`);

const words = z
  .string()
  .trim()
  .min(1, "Write who calls, and what they want.")
  .max(characters, `A line or a brief has at most ${formatNumber(characters)} characters.`);

const listed = z.array(conditionSchema).max(conditions, `A list has at most ${conditions} conditions.`);

/** What the form shows of a scenario. With `id`, the rest of the saved one stays. */
export const writtenSchema = agentSchema.extend({
  id: z.string().optional(),
  name,
  says: z
    .array(words)
    .min(1, "Write at least one line for the caller.")
    .max(lines, `A scenario has at most ${lines} lines.`)
    .optional(),
  caller: words.optional(),
  context: z.record(z.string(), z.unknown()),
  expect: listed,
  forbid: listed,
});

const savedAs = { name, form: z.enum(["says", "caller"]) };

export const conversationSchema = z.union([
  z.object({ callId: z.int32(), ...savedAs }),
  agentSchema.extend({ askId: z.string(), side: z.enum(["live", "patched"]), ...savedAs }),
]);

const wholeTries = `The number of tries is a whole number from 1 to ${tries}.`;

export const planSchema = z.strictObject({
  on: z.enum(["live", "draft", "patch"]).default("live").describe("`draft` is the draft in the agent's Dograh."),
  candidateId: z.string().optional().describe("The patch to play, with `on` set to `patch`."),
  scenarios: z.array(z.string()).min(1).max(LIMITS.scenarios).optional().describe("Names. All, if it is left out."),
  tries: z
    .int(wholeTries)
    .min(1, wholeTries)
    .max(tries, wholeTries)
    .optional()
    .describe("For each scenario. If it is left out, 3 for fixed lines and 6 for a brief."),
});

export type Plan = z.infer<typeof planSchema>;

export const trySchema = agentSchema.extend({ resultId: z.int32(), number: z.int32() });
