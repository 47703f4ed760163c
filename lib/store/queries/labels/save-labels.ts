import { groupedBy } from "@/lib/base/grouped-by";
import { required } from "@/lib/base/invariant";
import type { CheckedCall } from "@/lib/engine/blame/failure";
import type { Queries } from "@/lib/store/database";
import { setupOf } from "@/lib/store/queries/agents";
import { versionById } from "@/lib/store/queries/versions";
import { findLabels } from "./count-labels";
import { labellerFor } from "./labels-of-call";
import { readingsOf } from "./readings";
import { setLabels } from "./set-labels";

async function idsOfLabels(db: Queries, agentId: string, keys: string[]): Promise<Map<string, number>> {
  const ids = new Map([...(await findLabels(db, agentId, keys))].map(([key, { id }]) => [key, id]));
  const data = keys.filter((key) => !ids.has(key)).map((key) => ({ agentId, key }));
  if (data.length > 0) for (const { key, id } of await db.label.createManyAndReturn({ data })) ids.set(key, id);
  return ids;
}

/** Brings one batch of calls up to date with the agent's goals and rules. Run it in a transaction. */
export async function saveLabels(db: Queries, agentId: string, batch: (CheckedCall & { id: number })[]): Promise<void> {
  if (batch.length === 0) return;
  const byId = new Map(batch.map((entry) => [entry.id, entry]));
  const callIds = [...byId.keys()];
  const where = { id: { in: callIds } };
  const calls = await db.call.findMany({ where, select: { id: true, versionId: true } });
  const [setup, readingOf] = [await setupOf(db, agentId), await readingsOf(db, callIds)];

  const keys = new Map<number, string[]>();
  for (const [versionId, alike] of groupedBy(calls, (call) => call.versionId)) {
    const labelsOf = labellerFor(setup, await versionById(db, versionId));
    for (const { id } of alike) keys.set(id, labelsOf(required(byId.get(id), "the call"), readingOf(id)));
  }
  const ids = await idsOfLabels(db, agentId, [...new Set([...keys.values()].flat())]);
  const idOf = (key: string): number => required(ids.get(key), "the label");
  await setLabels(db, new Map([...keys].map(([callId, own]) => [callId, own.map(idOf)])));
  await db.call.updateMany({ where, data: { labelled: true } });
}

/** Takes these calls out of every total. One that is not then deleted is labelled again. Run it in a transaction. */
export async function withdrawLabels(db: Queries, callIds: number[]): Promise<void> {
  await setLabels(db, new Map(callIds.map((id) => [id, []])));
  await db.call.updateMany({ where: { id: { in: callIds } }, data: { labelled: false } });
}
