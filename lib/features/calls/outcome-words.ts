import type { GoalOutcome } from "@/lib/engine/workflow/goals";

export const OUTCOME_TITLES: Record<GoalOutcome, string> = {
  met: "Met",
  missed: "Missed",
  not_applicable: "Does not apply",
  inconclusive: "Cannot tell",
};

/** Each follows "Real calls that". */
export const OUTCOME_WORDS: Record<GoalOutcome, (name: string) => string> = {
  met: (name) => `met “${name}”`,
  missed: (name) => `missed “${name}”`,
  not_applicable: (name) => `“${name}” does not apply to`,
  inconclusive: (name) => `do not show whether “${name}” was met`,
};
