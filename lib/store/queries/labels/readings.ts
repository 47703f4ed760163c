import type { Call } from "@/lib/engine/calls/call";
import { outcomeOf, problemOfGoal } from "@/lib/engine/check/goals/goal-outcomes";
import type { Answer } from "@/lib/engine/check/goals/meets";
import { questionsIn } from "@/lib/engine/check/goals/meets";
import type { AgentRule } from "@/lib/engine/check/goals/rule-outcomes";
import type { Goal, GoalOutcome } from "@/lib/engine/workflow/goals";
import { conditionsOf } from "@/lib/engine/workflow/goals";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Queries } from "@/lib/store/database";
import type { AgentSetup } from "@/lib/store/queries/agents";
import type { Stored } from "@/lib/store/stored/stored";
import { stored } from "@/lib/store/stored/stored";
import { questionKey, ruleKey } from "./label-keys";
export type Reading = Stored<"reading">;

const UNREAD: Reading = { rules: [], answers: {} };

/** `rules` is empty when no judge model read the call. */
export function readingOf(rules: AgentRule[], answers: Map<string, Answer>): Reading {
  const given = [...answers].flatMap(([question, answer]) =>
    answer === null ? [] : [[questionKey(question), answer]],
  );
  return { rules: rules.map(ruleKey), answers: Object.fromEntries(given) };
}

export async function readingsOf(db: Queries, callIds: number[]): Promise<(callId: number) => Reading> {
  const rows = await db.reading.findMany({ where: { callId: { in: callIds } } });
  const found = new Map(rows.map(({ callId, body }) => [callId, stored("reading", body)]));
  return (callId) => found.get(callId) ?? UNREAD;
}

/** The rules go with the verdicts, which a check replaces. An answer stays true of its call until there is a newer one. */
export async function saveReadings(db: Queries, batch: { id: number; reading?: Reading }[]): Promise<void> {
  const read = batch.flatMap(({ id, reading }) => (reading ? { callId: id, ...reading } : []));
  const ids = read.map(({ callId }) => callId);
  const earlier = await readingsOf(db, ids);
  const data = read.flatMap(({ callId, rules, answers: latest }) => {
    const answers = { ...earlier(callId).answers, ...latest };
    return rules.length + Object.keys(answers).length > 0 ? { callId, body: JSON.stringify({ rules, answers }) } : [];
  });
  await db.reading.deleteMany({ where: { callId: { in: ids } } });
  await db.reading.createMany({ data });
}

/** Reads the outcomes of the agent's goals off calls that ran on one workflow. */
export function outcomeReader(
  { goals, tools }: Pick<AgentSetup, "goals" | "tools">,
  workflow: Workflow,
): (call: Call, reading: Reading) => { goal: Goal; outcome: GoalOutcome }[] {
  const lacking = new Set(goals.filter((goal) => problemOfGoal(goal, workflow, tools)));
  const questions = questionsIn(goals.flatMap(conditionsOf)).map((text) => [text, questionKey(text)] as const);
  return (call, reading) => {
    const answers = new Map(questions.map(([text, key]) => [text, reading.answers[key] ?? null]));
    return goals.map((goal) => ({
      goal,
      outcome: lacking.has(goal) ? "inconclusive" : outcomeOf(goal, call, workflow, answers),
    }));
  };
}
