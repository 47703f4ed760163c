import { groupedBy } from "@/lib/base/grouped-by";
import { required } from "@/lib/base/invariant";
import type { GoalOutcome } from "@/lib/engine/workflow/goals";
import type { Queries } from "@/lib/store/database";
import { setupOf } from "@/lib/store/queries/agents";
import { storedCalls } from "@/lib/store/queries/calls";
import { outcomeReader, readingsOf } from "@/lib/store/queries/labels/readings";
import { versionOfCall } from "@/lib/store/queries/versions";
export type CallGoal = { name: string; outcome: GoalOutcome };

/** How one batch of an agent's calls did on each goal. It goes by the calls, and so never waits for their labels. */
export async function goalsOfCalls(db: Queries, agentId: string, ids: number[]): Promise<(id: number) => CallGoal[]> {
  const setup = await setupOf(db, agentId);
  if (setup.goals.length === 0) return () => [];
  const readingOf = await readingsOf(db, ids);
  const found = new Map<number, CallGoal[]>();
  const stored = await storedCalls(db, { id: { in: ids } });
  for (const calls of groupedBy(stored, ({ draftId, versionId }) => draftId ?? versionId).values()) {
    const outcomesOf = outcomeReader(setup, (await versionOfCall(db, required(calls[0], "a call"))).workflow);
    for (const { id, call } of calls)
      found.set(
        id,
        outcomesOf(call, readingOf(id)).map(({ goal, outcome }) => ({ name: goal.name, outcome })),
      );
  }
  return (id) => found.get(id) ?? [];
}
