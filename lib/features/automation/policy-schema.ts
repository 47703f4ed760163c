import { z } from "zod";
import { formatNumber } from "@/lib/base/wording";
import { OPERATORS } from "@/lib/engine/workflow/patch";

function whole(name: string, least: number, most: number): z.ZodInt {
  const error = `${name} must be a whole number from ${least} to ${formatNumber(most)}.`;
  return z.int(error).min(least, error).max(most, error);
}

const CONFIDENCE = "The minimum confidence must be from 50 to 99.9.";

export const policySchema = z
  .object({
    agentId: z.string(),
    repairs: z.boolean(),
    repairsPerDay: whole("The daily limit on repairs", 1, 100),
    promotes: z.boolean(),
    minConfidence: z.number(CONFIDENCE).min(50, CONFIDENCE).max(99.9, CONFIDENCE),
    minRealCalls: whole("The minimum of real calls", 1, 1_000),
    operators: z.array(z.enum(OPERATORS)).max(OPERATORS.length),
    promotionsPerDay: whole("The daily limit on promotions", 1, 24),
    acceptsSample: z.boolean(),
  })
  .refine(({ promotes, operators }) => !promotes || operators.length > 0, "Allow at least one kind of patch.");

export const pauseSchema = z.object({ paused: z.boolean() });
