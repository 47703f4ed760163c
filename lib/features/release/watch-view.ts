import type { Queries } from "@/lib/store/database";
import type { Watch } from "@/lib/store/generated/client";
import type { Stored } from "@/lib/store/stored/stored";
import { stored } from "@/lib/store/stored/stored";

export type WatchView = Pick<
  Watch,
  "state" | "checkedAlike" | "calls" | "wrong" | "undecided" | "callsBefore" | "wrongBefore" | "recurred" | "problem"
> & { goals: Stored<"watchGoals"> };

/** By version id. A version that changed nothing has no watch, nor one from before the agent was added. */
export async function watchesOf(db: Queries, versionIds: string[]): Promise<Map<string, WatchView>> {
  const omit = { due: true, rollBackAt: true, attempts: true, counted: true } as const;
  const rows = await db.watch.findMany({ where: { versionId: { in: versionIds } }, omit });
  return new Map(
    rows.map(({ versionId, ...watch }) => [versionId, { ...watch, goals: stored("watchGoals", watch.goals) }]),
  );
}
