import { groupedBy } from "@/lib/base/grouped-by";
import type { Queries } from "@/lib/store/database";

// A call has some twenty labels, and Prisma takes far longer over each row than the database does. So these two go in
// SQL that both databases read, with nothing in it but whole numbers.

type Pair = [callId: number, labelId: number];

async function labelsOf(db: Queries, callIds: number[]): Promise<Map<number, number[]>> {
  const rows = await db.$queryRawUnsafe<{ callId: number | bigint; ids: string }[]>(
    `SELECT "callId", string_agg(CAST("labelId" AS TEXT), ',') AS ids FROM "CallLabel"
     WHERE "callId" IN (${callIds}) GROUP BY "callId"`,
  );
  return new Map(rows.map(({ callId, ids }) => [Number(callId), ids.split(",").map(Number)]));
}

async function insert(db: Queries, pairs: Pair[]): Promise<void> {
  await db.$executeRawUnsafe(
    `INSERT INTO "CallLabel" ("callId", "labelId", "startedAt") SELECT id, pair.column2, "startedAt"
     FROM (VALUES ${pairs.map((pair) => `(${pair})`)}) AS pair JOIN "Call" ON id = pair.column1`,
  );
}

/** Gives each call just these labels, by their ids, and moves each label's total by the difference. */
export async function setLabels(db: Queries, wanted: Map<number, number[]>): Promise<void> {
  if (wanted.size === 0) return;
  const before = await labelsOf(db, [...wanted.keys()]);
  const changes = new Map<number, number>();
  const [cleared, added]: [number[], Pair[]] = [[], []];
  for (const [callId, has] of wanted) {
    const had = before.get(callId) ?? [];
    for (const id of had) changes.set(id, (changes.get(id) ?? 0) - 1);
    for (const id of has) changes.set(id, (changes.get(id) ?? 0) + 1);
    // A call that loses a label is written afresh, since its id is the one short way to its rows.
    const loses = had.some((id) => !has.includes(id));
    if (loses) cleared.push(callId);
    for (const id of has) if (loses || !had.includes(id)) added.push([callId, id]);
  }
  if (cleared.length > 0) await db.callLabel.deleteMany({ where: { callId: { in: cleared } } });
  if (added.length > 0) await insert(db, added);
  for (const [increment, alike] of groupedBy([...changes], ([, change]) => change))
    if (increment !== 0)
      await db.label.updateMany({ where: { id: { in: alike.map(([id]) => id) } }, data: { total: { increment } } });
}
