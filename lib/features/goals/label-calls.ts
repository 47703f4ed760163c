import { giveWay } from "@/lib/base/give-way";
import type { Chore } from "@/lib/features/shared/chore";
import { eachApart } from "@/lib/features/shared/chore";
import { CALLS_AT_ONCE } from "@/lib/store/batches";
import type { Database } from "@/lib/store/database";
import { findCheckedCalls } from "@/lib/store/queries/calls";
import { saveLabels } from "@/lib/store/queries/labels/save-labels";
import { noteChecked } from "@/lib/store/queries/save-findings";

/** The newest first, since those are what the pages lead with. */
function labelBatch(db: Database, agentId: string): Promise<void> {
  return db.$transaction(async (tx) => {
    const rows = await tx.call.findMany({
      where: { labelled: false, agentId },
      select: { id: true },
      orderBy: { startedAt: "desc" },
      take: CALLS_AT_ONCE,
    });
    const ids = rows.map(({ id }) => id);
    await saveLabels(tx, agentId, await findCheckedCalls(tx, { id: { in: ids } }));
    await noteChecked(tx, agentId, ids);
  });
}

/** Counts stored calls by new goals and rules, and new calls before their check. It asks no model. */
export const labelCalls: Chore = {
  name: "label calls",
  everyMs: 2_000,
  async run({ db }, signal) {
    // Round the agents, so that one's long history holds up no other. One whose batch fails waits for the next run.
    const failed = new Set<string>();
    while (!signal.aborted) {
      const agents = await db.agent.findMany({ where: { calls: { some: { labelled: false } } }, select: { id: true } });
      const waiting = agents.filter(({ id }) => !failed.has(id));
      if (waiting.length === 0) return;
      await eachApart(waiting, async ({ id }) => {
        if (signal.aborted) return;
        failed.add(id);
        await giveWay();
        await labelBatch(db, id);
        failed.delete(id);
      });
    }
  },
};
