import { counted } from "@/lib/base/wording";
import type { Goal, GoalOutcome } from "@/lib/engine/workflow/goals";
import { colors, plain } from "./terminal";
export type GoalRate = { name: string } & Record<GoalOutcome, number>;

export const noRates = (goals: Goal[]): GoalRate[] =>
  goals.map(({ name }) => ({ name, met: 0, missed: 0, not_applicable: 0, inconclusive: 0 }));

export function countGoals(rates: GoalRate[], outcomes: GoalOutcome[]): void {
  for (const [at, rate] of rates.entries()) rate[outcomes[at] ?? "inconclusive"] += 1;
}

export function formatRate({ name, met, missed, inconclusive }: GoalRate): string {
  const rate =
    met + missed > 0
      ? `met in ${met} of ${counted(met + missed, "call")} (${Math.round((100 * met) / (met + missed))}%)`
      : "no call shows it";
  return `${colors.bold(`Goal: ${plain(name)}`)}, ${rate}${inconclusive > 0 ? `, and ${inconclusive} inconclusive` : ""}.`;
}
