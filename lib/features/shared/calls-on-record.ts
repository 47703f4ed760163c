import type { Call } from "@/lib/engine/calls/call";
import type { Scenario } from "@/lib/engine/calls/scenario";
import { BATCH_SIZE } from "@/lib/store/batches";
import type { Queries } from "@/lib/store/database";
import { storedCalls } from "@/lib/store/queries/calls";

/**
 * The calls that show which tools an agent has, since an export names none, and what they answer: the newest, and those
 * that these scenarios were saved from. A scenario's own try is left out, as a model may have made its answers up.
 */
export async function callsOnRecord(db: Queries, agentId: string, scenarios: Scenario[] = []): Promise<Call[]> {
  const newest = { where: { agentId }, orderBy: { startedAt: "desc" }, take: BATCH_SIZE } as const;
  const ids = (await db.call.findMany({ ...newest, select: { id: true } })).map(({ id }) => id);
  const names = [...new Set(scenarios.flatMap(({ from }) => from ?? []))].slice(-BATCH_SIZE);
  const rows = [
    ...(await storedCalls(db, { id: { in: ids } })),
    ...(names.length > 0 ? await storedCalls(db, { agentId, name: { in: names }, id: { notIn: ids } }) : []),
  ];
  return rows.flatMap(({ call }) => (call.scenario ? [] : call));
}
