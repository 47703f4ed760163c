import { groupedBy } from "@/lib/base/grouped-by";
import type { FixRow, FixStore } from "./fix-store";
import type { FixIndex, Point } from "./indexes/fix-index";
import { ruleIn } from "./remember";

const BATCH = 100;

export type VectorOf = (shape: string) => Promise<Float32Array>;

/** Writes to the index the rows that it lacks, `mostBatches` at most. Resolves to whether it now has them all. */
export async function catchUp(
  store: FixStore,
  index: FixIndex,
  vectorOf: VectorOf,
  mostBatches: number,
): Promise<boolean> {
  // A new or wiped index holds nothing, whatever the rows say.
  if ((await index.open()).isEmpty) await store.updateFixes({ indexedIn: index.name }, { indexedIn: "" });
  for (let batch = 0; batch < mostBatches; batch++) {
    const rows = await store.findFixes({ indexedIn: { not: index.name } }, BATCH);
    if (rows.length === 0) return true;
    const points: Point[] = [];
    for (const row of rows) points.push({ id: row.id, vector: await vectorOf(row.shape), payload: payloadOf(row) });
    await index.upsert(points);
    // A row that moved in the meantime no longer matches, and so stays due.
    for (const alike of groupedBy(rows, (row) => JSON.stringify([row.replay, row.decision, row.reason])).values()) {
      const [{ replay, decision, reason }] = alike as [FixRow];
      const id = { in: alike.map((row) => row.id) };
      await store.updateFixes({ id, replay, decision, reason }, { indexedIn: index.name });
    }
  }
  return isCurrent(store, index);
}

export async function isCurrent(store: FixStore, index: FixIndex): Promise<boolean> {
  return (await store.findFixes({ indexedIn: { not: index.name } }, 1)).length === 0;
}

function payloadOf(row: FixRow): Point["payload"] {
  const { family, shape, replay, decision, reason } = row;
  const undecided = replay === "rejected" ? "rejected" : "candidate";
  return { family, shape, rule: ruleIn(row), status: decision === "none" ? undecided : decision, replay, reason };
}
