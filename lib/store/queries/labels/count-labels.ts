import { inBatches } from "@/lib/store/batches";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import type { Span } from "@/lib/store/queries/call-counts";
/** A number of real calls, and the page that lists them. */
export type CallCount = { value: number; href: string };

/** By key. A label that no call ever had is left out. */
export async function findLabels(
  db: Queries,
  agentId: string,
  keys: string[],
): Promise<Map<string, { id: number; total: number }>> {
  const found = new Map<string, { id: number; total: number }>();
  for await (const batch of inBatches(keys))
    for (const label of await db.label.findMany({ where: { agentId, key: { in: batch } } }))
      found.set(label.key, label);
  return found;
}

/** Reads these labels' totals, and gives each by its key. */
export async function totalsOf(db: Queries, agentId: string, keys: string[]): Promise<(key: string) => CallCount> {
  const labels = await findLabels(db, agentId, keys);
  return (key) => ({ value: labels.get(key)?.total ?? 0, href: `/agents/${agentId}/calls?only=${key}` });
}

export const labelledWithin = (labelIds: number[], { start, end }: Span): Prisma.CallLabelWhereInput => ({
  labelId: { in: labelIds },
  startedAt: { gte: start, lt: end },
});

/** How many calls of the span have each label, by its id. */
export async function countWithin(db: Queries, labelIds: number[], span: Span): Promise<Map<number, number>> {
  const counts = new Map<number, number>();
  for await (const batch of inBatches(labelIds)) {
    const groups = await db.callLabel.groupBy({ by: ["labelId"], where: labelledWithin(batch, span), _count: true });
    for (const { labelId, _count } of groups) counts.set(labelId, _count);
  }
  return counts;
}

/** The ids of the calls on one page of a list, newest first. */
export async function labelledOnPage(
  db: Queries,
  where: Prisma.CallLabelWhereInput,
  window: { skip: number; take: number },
): Promise<number[]> {
  const rows = await db.callLabel.findMany({ where, orderBy: [{ startedAt: "desc" }, { callId: "desc" }], ...window });
  return rows.map(({ callId }) => callId);
}

/** The calls that no figure counts yet, or that it counts by earlier goals and rules. */
export function countUnlabelled(db: Queries, agentId: string): Promise<number> {
  return db.call.count({ where: { labelled: false, agentId } });
}
