import { asksAModel, problemOfGoal } from "@/lib/engine/check/goals/goal-outcomes";
import { suggestGoals } from "@/lib/engine/probe/suggest-goals";
import type { Goal, GoalOutcome } from "@/lib/engine/workflow/goals";
import { GOAL_OUTCOMES } from "@/lib/engine/workflow/goals";
import type { Queries } from "@/lib/store/database";
import type { AgentSetup } from "@/lib/store/queries/agents";
import type { CallCount } from "@/lib/store/queries/labels/count-labels";
import { totalsOf } from "@/lib/store/queries/labels/count-labels";
import { goalKey, goalLabel } from "@/lib/store/queries/labels/label-keys";
import type { Version } from "@/lib/store/queries/versions";
import { describeGoal } from "./wording";
/** `problem` says why calls on the live version cannot show whether it was met. */
export type GoalRow = {
  key: string;
  goal: Goal;
  words: string;
  asksAModel: boolean;
  problem: string | null;
  calls: Record<GoalOutcome, CallCount>;
};

export async function goalRows(db: Queries, live: Version, { goals, tools }: AgentSetup): Promise<GoalRow[]> {
  const keys = goals.flatMap((goal) => GOAL_OUTCOMES.map((outcome) => goalLabel(goal, outcome)));
  const totalOf = await totalsOf(db, live.agentId, keys);
  return goals.map((goal) => {
    const of = (outcome: GoalOutcome): CallCount => totalOf(goalLabel(goal, outcome));
    return {
      key: goalKey(goal),
      goal,
      words: describeGoal(goal, live.workflow),
      asksAModel: asksAModel(goal),
      problem: problemOfGoal(goal, live.workflow, tools),
      calls: {
        met: of("met"),
        missed: of("missed"),
        not_applicable: of("not_applicable"),
        inconclusive: of("inconclusive"),
      },
    };
  });
}

/** Those that the agent has under no name yet. */
export function goalsToSuggest({ workflow }: Version, { goals, tools }: AgentSetup): { goal: Goal; words: string }[] {
  const taken = new Set(goals.flatMap((goal) => [goalKey(goal), goal.name.toLowerCase()]));
  return suggestGoals(workflow, tools)
    .filter((goal) => !taken.has(goalKey(goal)) && !taken.has(goal.name.toLowerCase()))
    .map((goal) => ({ goal, words: describeGoal(goal, workflow) }));
}
