import { OUTCOME_TITLES, OUTCOME_WORDS } from "@/lib/features/calls/outcome-words";
import type { Queries } from "@/lib/store/database";
import { setupOf } from "@/lib/store/queries/agents";
import { findLabels, labelledOnPage, labelledWithin } from "@/lib/store/queries/labels/count-labels";
import { goalKey, goalLabel } from "@/lib/store/queries/labels/label-keys";
import { CALL_COLUMNS, callRowsOf } from "./call-rows";
import type { Listing, Row } from "./listing";
import { CSV_BATCH, columns } from "./listing";
import type { Filter } from "./rows-query";
import type { Scope } from "./scope";
import { idsIn } from "./scope";
/** The real calls of one agent that had one outcome on one goal. */
export async function goalListing(db: Queries, scope: Scope, { goal: key, outcome = "met" }: Filter): Promise<Listing> {
  const agentId = idsIn(scope).find((id) => id === scope.agentId);
  const goal = agentId ? (await setupOf(db, agentId)).goals.find((each) => goalKey(each) === key) : undefined;
  const labels = agentId && goal ? await findLabels(db, agentId, [goalLabel(goal, outcome)]) : [];
  const ids = [...labels.values()].map(({ id }) => id);
  const where = labelledWithin(ids, scope.period);
  const rowsOf = async (callIds: number[]): Promise<Row[]> =>
    (await callRowsOf(db, scope, { id: { in: callIds } })).map((row) => ({
      ...row,
      cells: [...row.cells, goal?.name ?? null, OUTCOME_TITLES[outcome]],
    }));
  return {
    title: goal
      ? `Real calls that ${OUTCOME_WORDS[outcome](goal.name)}`
      : "Calls of a goal that has changed or is gone",
    columns: [...CALL_COLUMNS, ...columns({ Goal: "text", Outcome: "text" })],
    total: () => db.callLabel.count({ where }),
    page: async (window) => rowsOf(await labelledOnPage(db, where, window)),
    async *batches() {
      // From the last row on, so that no batch skips over those before it.
      for (let rest = where; ; ) {
        const orderBy = [{ startedAt: "desc" }, { callId: "desc" }] as const;
        const rows = await db.callLabel.findMany({ where: rest, orderBy: [...orderBy], take: CSV_BATCH });
        const last = rows.at(-1);
        if (!last) return;
        yield await rowsOf(rows.map(({ callId }) => callId));
        const { startedAt, callId } = last;
        const OR = [{ startedAt: { lt: startedAt } }, { callId: { lt: callId } }];
        rest = { ...where, startedAt: { gte: scope.period.start, lte: startedAt }, OR };
      }
    },
  };
}
