import type { Call } from "@/lib/engine/calls/call";
import { pathOf } from "@/lib/engine/calls/call";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import { hasUnlistedTools, problemWith } from "@/lib/engine/workflow/conditions";
import type { Goal, GoalOutcome } from "@/lib/engine/workflow/goals";
import { conditionsOf } from "@/lib/engine/workflow/goals";
import { isEndNode } from "@/lib/engine/workflow/graph";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Tool } from "@/lib/engine/workflow/tools";
import { answerQuestions } from "./answer-questions";
import type { Answer } from "./meets";
import { meets, questionsIn } from "./meets";
export function outcomeOf(
  { after, met }: Goal,
  call: Call,
  workflow: Workflow,
  answers?: Map<string, Answer>,
): GoalOutcome {
  const applies = after ? meets(call, after, workflow, answers) : true;
  if (applies === false) return "not_applicable";
  const isMet = applies && meets(call, met, workflow, answers);
  if (isMet === null) return "inconclusive";
  return isMet ? "met" : "missed";
}

/** The questions on which the goals' outcomes hang. A goal that plainly does not apply asks none. */
export function openQuestions(goals: Goal[], call: Call, workflow: Workflow): string[] {
  return questionsIn(goals.filter((goal) => outcomeOf(goal, call, workflow) === "inconclusive").flatMap(conditionsOf));
}

/** One outcome for each goal. Only a question asks the model, and without one it is inconclusive. */
export async function goalOutcomes(
  goals: Goal[],
  call: Call,
  workflow: Workflow,
  model?: ChatModel | null,
  signal?: AbortSignal,
): Promise<GoalOutcome[]> {
  const answers = model ? await answerQuestions(model, call, openQuestions(goals, call, workflow), signal) : undefined;
  return goals.map((goal) => outcomeOf(goal, call, workflow, answers));
}

/** The node on which the caller gave up or was let go. Every call ends on an End node, which would say nothing. */
export function leftAt({ turns }: Call, workflow: Workflow): string | undefined {
  if (turns.at(-1)?.routeGuessed) return undefined;
  return turns.flatMap(pathOf).findLast((id) => !isEndNode(workflow, id));
}

export const asksAModel = (goal: Goal): boolean => questionsIn(conditionsOf(goal)).length > 0;

/**
 * Why no call of this workflow could meet the goal, or null. An export does not name its tools, so where some are
 * unknown, one of those that calls show (`called`) will do, or any when that is not given.
 */
export function problemOfGoal(goal: Goal, workflow: Workflow, tools: Tool[], called?: string[]): string | null {
  const hasUnknown = hasUnlistedTools(workflow, tools);
  const problems = conditionsOf(goal).map((condition) => {
    const possible = hasUnknown && "tool" in condition ? (called ?? [condition.tool]) : [];
    return problemWith(condition, workflow, tools, possible);
  });
  return problems.find(Boolean) ?? null;
}
