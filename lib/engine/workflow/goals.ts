import { z } from "zod";
import { LIMITS } from "@/lib/base/limits";
import { readNamedList } from "@/lib/base/read-named-list";
import type { SourceFile } from "@/lib/base/source-file";
import type { Condition } from "./conditions";
import { conditionSchema } from "./conditions";
export const goalSchema = z.strictObject({
  name: z.string().trim().min(1).max(LIMITS.nameLength),
  after: conditionSchema.optional(),
  met: conditionSchema,
});

/** The job that a call is there to get done. It applies to the calls that meet `after`. */
export type Goal = z.infer<typeof goalSchema>;

export const GOAL_OUTCOMES = ["met", "missed", "not_applicable", "inconclusive"] as const;

export type GoalOutcome = (typeof GOAL_OUTCOMES)[number];

export const conditionsOf = ({ after, met }: Goal): Condition[] => (after ? [after, met] : [met]);

export function readGoals(file: SourceFile): Goal[] {
  return readNamedList(file, "goal", goalSchema, LIMITS.goals);
}
