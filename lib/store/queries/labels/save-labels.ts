import { groupedBy } from "@/lib/base/grouped-by";
import { required } from "@/lib/base/invariant";
import type { CheckedCall } from "@/lib/engine/blame/failure";
import type { Queries } from "@/lib/store/database";
import { setupOf } from "@/lib/store/queries/agents";
import { versionById } from "@/lib/store/queries/versions";
import { findLabels } from "./count-labels";
import { labellerFor } from "./labels-of-call";
import { readingsOf } from "./readings";

type Row = { labelId: number; startedAt: Date; callId: number };

async function idsOfLabels(db: Queries, agentId: string, keys: string[]): Promise<Map<string, number>> {
  const ids = new Map([...(await findLabels(db, agentId, keys))].map(([key, { id }]) => [key, id]));
  const data = keys.filter((key) => !ids.has(key)).map((key) => ({ agentId, key }));
  if (data.length > 0) for (const { key, id } of await db.label.createManyAndReturn({ data })) ids.set(key, id);
  return ids;
}

/** Writes only what differs, and moves each label's total by as much. */
async function replaceRows(db: Queries, callIds: number[], wanted: Row[]): Promise<void> {
  const nameOf = ({ labelId, startedAt, callId }: Row): string => `${labelId} ${Number(startedAt)} ${callId}`;
  const without = (rows: Row[], others: Row[]): Row[] => {
    const names = new Set(others.map(nameOf));
    return rows.filter((row) => !names.has(nameOf(row)));
  };
  const had = await db.callLabel.findMany({ where: { callId: { in: callIds } } });
  const [gone, added] = [without(had, wanted), without(wanted, had)];

  // A call that loses a label is written afresh, since its id is the one short way to its rows.
  const rewritten = new Set(gone.map(({ callId }) => callId));
  const isRewritten = ({ callId }: Row): boolean => rewritten.has(callId);
  const data = [...wanted.filter(isRewritten), ...added.filter((row) => !isRewritten(row))];
  if (rewritten.size > 0) await db.callLabel.deleteMany({ where: { callId: { in: [...rewritten] } } });
  if (data.length > 0) await db.callLabel.createMany({ data });

  const changes = new Map<number, number>();
  for (const { labelId } of gone) changes.set(labelId, (changes.get(labelId) ?? 0) - 1);
  for (const { labelId } of added) changes.set(labelId, (changes.get(labelId) ?? 0) + 1);
  for (const [increment, alike] of groupedBy([...changes], ([, change]) => change))
    await db.label.updateMany({ where: { id: { in: alike.map(([id]) => id) } }, data: { total: { increment } } });
}

/** Brings one batch of calls up to date with the agent's goals and rules. Run it in a transaction. */
export async function saveLabels(db: Queries, agentId: string, batch: (CheckedCall & { id: number })[]): Promise<void> {
  if (batch.length === 0) return;
  const byId = new Map(batch.map((entry) => [entry.id, entry]));
  const callIds = [...byId.keys()];
  const where = { id: { in: callIds } };
  const calls = await db.call.findMany({ where, select: { id: true, versionId: true, startedAt: true } });
  const [setup, readingOf] = [await setupOf(db, agentId), await readingsOf(db, callIds)];

  const labelled: { callId: number; startedAt: Date; key: string }[] = [];
  for (const [versionId, alike] of groupedBy(calls, (call) => call.versionId)) {
    const labelsOf = labellerFor(setup, await versionById(db, versionId));
    for (const { id, startedAt } of alike)
      for (const key of labelsOf(required(byId.get(id), "the call"), readingOf(id)))
        labelled.push({ callId: id, startedAt, key });
  }
  const ids = await idsOfLabels(db, agentId, [...new Set(labelled.map(({ key }) => key))]);
  const rows = labelled.map(({ key, ...row }) => ({ ...row, labelId: required(ids.get(key), "the label") }));
  await replaceRows(db, callIds, rows);
  await db.call.updateMany({ where, data: { labelled: true } });
}

/** Takes these calls out of every total. One that is not then deleted is labelled again. Run it in a transaction. */
export async function withdrawLabels(db: Queries, callIds: number[]): Promise<void> {
  await replaceRows(db, callIds, []);
  await db.call.updateMany({ where: { id: { in: callIds } }, data: { labelled: false } });
}
