import type { Call } from "@/lib/engine/calls/call";
import { answerQuestions } from "@/lib/engine/check/goals/answer-questions";
import { openQuestions, problemOfGoal } from "@/lib/engine/check/goals/goal-outcomes";
import type { Judge } from "@/lib/engine/check/verdict";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { AgentSetup } from "@/lib/store/queries/agents";
import { rulesOf } from "@/lib/store/queries/agents";
import type { Reading } from "@/lib/store/queries/labels/readings";
import { readingOf } from "@/lib/store/queries/labels/readings";
/** What the judge model, if this judge has one, adds to a call's goals and rules. Only a goal's question costs a request. */
export async function readForGoals(
  { model }: Judge,
  setup: AgentSetup,
  call: Call,
  workflow: Workflow,
  signal?: AbortSignal,
): Promise<Reading> {
  if (!model) return readingOf([], new Map());
  const goals = setup.goals.filter((goal) => !problemOfGoal(goal, workflow, setup.tools));
  return readingOf(rulesOf(setup), await answerQuestions(model, call, openQuestions(goals, call, workflow), signal));
}
