import { withoutCards } from "@/lib/base/privacy/cards";
import { asksAModel } from "@/lib/engine/check/goals/goal-outcomes";
import type { Goal } from "@/lib/engine/workflow/goals";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { setupOf } from "@/lib/store/queries/agents";
import { findLabels } from "@/lib/store/queries/labels/count-labels";
import { goalKey, goalLabel } from "@/lib/store/queries/labels/label-keys";
import type { Stored } from "@/lib/store/stored/stored";
import type { Entry } from "./entries";
import { withDeleted } from "./entries";
import { budgetFor } from "./rise";
import { CALLS_COMPARED, countsOf, decided, hasRisen } from "./watch-state";

type Counted = NonNullable<Stored<"watchCounts">["goals"]>;

/** In its entries, `wrong` stands for a miss. */
export type ComparedGoal = { key: string; name: string; before: Entry[]; after: Entry[] };

/** The first or last calls on these versions that met the goal or missed it. No other call counts on either side. */
async function entriesOf(
  db: Queries,
  { agentId, goal, versionIds }: { agentId: string; goal: Goal; versionIds: string[] },
  order: Prisma.SortOrder,
  earlier?: Entry[],
): Promise<Entry[]> {
  const versions = await db.version.findMany({ where: { id: { in: versionIds } }, select: { number: true } });
  const found: Entry[] = [];
  for (const outcome of ["met", "missed"] as const) {
    const keys = versions.map(({ number }) => goalLabel(goal, outcome, number));
    const rows = await db.callLabel.findMany({
      where: { labelId: { in: [...(await findLabels(db, agentId, keys)).values()].map(({ id }) => id) } },
      orderBy: [{ startedAt: order }, { callId: order }],
      take: CALLS_COMPARED,
    });
    // Only a question's answer depends on how the call was checked.
    const where = { id: { in: rows.map(({ callId }) => callId) } };
    const calls = asksAModel(goal) ? await db.call.findMany({ where, select: { id: true, standard: true } }) : [];
    const standards = new Map(calls.map(({ id, standard }) => [id, standard]));
    for (const { callId: id, startedAt } of rows)
      found.push({ id, at: Number(startedAt), wrong: outcome === "missed", standard: standards.get(id) ?? "" });
  }
  return withDeleted(db, found, order, earlier);
}

/** Each of the agent's goals once, however many names it has. */
export async function compareGoals(
  db: Queries,
  agentId: string,
  { old, next }: { old: string[]; next: string[] },
  earlier: Counted = {},
): Promise<ComparedGoal[]> {
  const { goals } = await setupOf(db, agentId);
  // Halfway through a recount the calls are not the versions' first and last, and the bound on false alarms would not hold.
  const recounted = { labelled: false, agentId, status: { not: "pending" } } as const;
  const isHalfway = goals.length > 0 && (await db.call.count({ where: recounted, take: 1 })) > 0;
  const compared = new Map<string, ComparedGoal>();
  for (const goal of goals) {
    const key = goalKey(goal);
    if (compared.has(key)) continue;
    const { before = [], after = [] } = earlier[key] ?? {};
    compared.set(key, {
      key,
      name: goal.name,
      before: isHalfway ? before : await entriesOf(db, { agentId, goal, versionIds: old }, "desc", before),
      after: isHalfway ? after : await entriesOf(db, { agentId, goal, versionIds: next }, "asc", after),
    });
  }
  return [...compared.values()];
}

export function figuresOfGoals(goals: ComparedGoal[]): Stored<"watchGoals"> {
  return goals.map((goal) => {
    const [was, is] = [countsOf(decided(goal.before)), countsOf(decided(goal.after))];
    return {
      name: withoutCards(goal.name),
      met: is.calls - is.wrong,
      calls: is.calls,
      metBefore: was.calls - was.wrong,
      callsBefore: was.calls,
      fell: hasRisen(goal, budgetFor(goals.length).goal),
    };
  });
}
