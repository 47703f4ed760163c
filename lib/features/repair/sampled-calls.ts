import type { Weights } from "@/lib/engine/gate/estimate";
import type { Queries } from "@/lib/store/database";
import { findCheckedCalls } from "@/lib/store/queries/calls";
import type { Version } from "@/lib/store/queries/versions";
import { fixedTurnsOf, MOST_CALLS, newestChecked, type PastCalls } from "./past-calls";

const SAMPLED = { failing: 20, others: 100, fixes: 10 };

/** A few of the calls that `pastCallsFor` gives, each standing for several. It is quick enough for a page. */
export async function sampledCallsFor(
  db: Queries,
  { agentId, fixes }: Version,
  failureId: string,
): Promise<PastCalls & { weights: Weights }> {
  const turns = await db.verdict.groupBy({
    by: ["callId"],
    where: { failureId, call: { due: 0 } },
    orderBy: { callId: "desc" },
    take: MOST_CALLS.failing,
  });
  const failing = await newestChecked(db, { id: { in: turns.map(({ callId }) => callId) } }, SAMPLED.failing);
  const others = await newestChecked(db, { agentId, verdicts: { none: { failureId } } }, SAMPLED.others);
  const checked = await db.call.count({ where: { agentId, due: 0 }, take: MOST_CALLS.others + turns.length });
  const pinned = await newestChecked(db, { agentId, pinnedAt: { gte: new Date(0) } });
  const latest = fixes.slice(-SAMPLED.fixes);
  const fixed = (await Promise.all(latest.map((fix) => fixedTurnsOf(db, fix)))).flat();
  const ids = [...failing, ...others, ...pinned, ...fixed].map(({ id }) => id);
  return {
    calls: await findCheckedCalls(db, { id: { in: ids } }),
    pinnedCalls: pinned.map(({ name }) => name),
    fixedTurns: fixed,
    weights: {
      calls: new Map([
        ...others.map(({ name }) => [name, (checked - turns.length) / others.length] as const),
        ...failing.map(({ name }) => [name, turns.length / failing.length] as const),
      ]),
      fixed: fixes.length / Math.max(latest.length, 1),
    },
  };
}
