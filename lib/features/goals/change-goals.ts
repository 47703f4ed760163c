import { InputError } from "@/lib/base/input-error";
import { LIMITS } from "@/lib/base/limits";
import { withoutCards } from "@/lib/base/privacy/cards";
import { placeInList } from "@/lib/base/read-named-list";
import { Refusal } from "@/lib/base/refusal";
import type { SourceFile } from "@/lib/base/source-file";
import { counted } from "@/lib/base/wording";
import { problemOfGoal } from "@/lib/engine/check/goals/goal-outcomes";
import type { Goal } from "@/lib/engine/workflow/goals";
import { readGoals } from "@/lib/engine/workflow/goals";
import { subjectOf } from "@/lib/features/shared/condition-choices";
import type { Database } from "@/lib/store/database";
import { reviseAgent, setupOf } from "@/lib/store/queries/agents";
import { auditChange, liveVersionOf } from "./changes";

type Change = { goals: Goal[]; summary: string };

/** `problemOf` says why the live workflow could never meet a goal. */
type Edit = (goals: Goal[], problemOf: (goal: Goal) => string | null) => Change;

const isNamed = (goal: Goal, name: string): boolean => goal.name.toLowerCase() === name.toLowerCase();

function changeGoals(db: Database, agentId: string, by: string, edit: Edit): Promise<void> {
  return db.$transaction(async (tx) => {
    const { workflow, tools } = await subjectOf(tx, await liveVersionOf(tx, agentId));
    const { goals: before } = await setupOf(tx, agentId);
    const { goals, summary } = edit(before, (goal) => problemOfGoal(goal, workflow, tools, []));
    if (goals.length > LIMITS.goals) throw new Refusal(`An agent can have ${LIMITS.goals} goals at most.`);
    if (JSON.stringify(goals) === JSON.stringify(before)) return;
    await reviseAgent(tx, agentId, { goals: JSON.stringify(goals) });
    await auditChange(tx, agentId, by, withoutCards(summary));
  });
}

function goalNamed(goals: Goal[], name: string): Goal {
  const goal = goals.find((each) => isNamed(each, name));
  if (!goal) throw new Refusal(`There is no goal “${name}” any more.`);
  return goal;
}

/** Adds a goal, or puts it in the place of the one that it `replaces`. */
export function saveGoal(
  db: Database,
  { agentId, goal, replaces }: { agentId: string; goal: Goal; replaces?: string },
  by: string,
): Promise<void> {
  return changeGoals(db, agentId, by, (goals, problemOf) => {
    const old = replaces === undefined ? undefined : goalNamed(goals, replaces);
    if (goals.some((each) => each !== old && isNamed(each, goal.name)))
      throw new Refusal(`Another goal is called “${goal.name}”.`);
    const problem = problemOf(goal);
    if (problem) throw new Refusal(`No call could meet this goal: ${problem}`);
    return old
      ? { goals: goals.map((each) => (each === old ? goal : each)), summary: `Changed the goal “${goal.name}”.` }
      : { goals: [...goals, goal], summary: `Added the goal “${goal.name}”.` };
  });
}

export function removeGoal(db: Database, agentId: string, name: string, by: string): Promise<void> {
  return changeGoals(db, agentId, by, (goals) => {
    const goal = goalNamed(goals, name);
    return { goals: goals.filter((each) => each !== goal), summary: `Removed the goal “${goal.name}”.` };
  });
}

/** Place 0 is the main goal, with which the agent's pages lead. */
export function moveGoal(
  db: Database,
  { agentId, name, place }: { agentId: string; name: string; place: number },
  by: string,
): Promise<void> {
  return changeGoals(db, agentId, by, (goals) => {
    const goal = goalNamed(goals, name);
    const moved = goals.filter((each) => each !== goal).toSpliced(place, 0, goal);
    return { goals: moved, summary: `Moved the goal “${goal.name}” to place ${moved.indexOf(goal) + 1}.` };
  });
}

/** Takes all of a goals file or none. A goal whose name is known is replaced, and the others are added. */
export async function importGoals(db: Database, agentId: string, file: SourceFile, by: string): Promise<number> {
  const read = readGoals(file);
  await changeGoals(db, agentId, by, (goals, problemOf) => {
    for (const [index, goal] of read.entries()) {
      const problem = problemOf(goal);
      if (problem) throw new InputError(file.name, placeInList("goal", index, goal.name), problem);
    }
    const kept = goals.map((old) => read.find(({ name }) => isNamed(old, name)) ?? old);
    return {
      goals: [...kept, ...read.filter((goal) => !kept.includes(goal))],
      summary: `Imported ${counted(read.length, "goal")} from a file.`,
    };
  });
  return read.length;
}
