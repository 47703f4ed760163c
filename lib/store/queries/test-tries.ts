import { toolCallsOf } from "@/lib/engine/calls/call";
import { edgesTakenIn } from "@/lib/engine/check/goals/meets";
import { type ScenarioTry, scoreOf } from "@/lib/engine/converse/try-scenario";
import type { Queries } from "@/lib/store/database";
import { type Stored, stored } from "@/lib/store/stored/stored";

export type TryKey = { resultId: number; number: number };

export type TrySummary = Stored<"trySummary"> & { number: number };

/** How the names of the calls that were kept from tries begin. */
export const TESTED_PREFIX = "tested-";

export async function triesOf(db: Queries, resultId: number): Promise<TrySummary[]> {
  const rows = await db.testTry.findMany({
    where: { resultId },
    select: { number: true, summary: true },
    orderBy: { number: "asc" },
  });
  return rows.map(({ number, summary }) => ({ number, ...stored("trySummary", summary) }));
}

/** Lists read a result's score from its row, so that no page reads its tries. */
async function rescore(tx: Queries, id: number): Promise<void> {
  const tries = await triesOf(tx, id);
  const result = await tx.testResult.findUnique({ where: { id }, select: { planned: true } });
  if (!result) return;
  const { outcome, passed, reason } = scoreOf(tries);
  const isOpen = outcome !== "fail" && tries.length < result.planned;
  await tx.testResult.update({
    where: { id },
    data: {
      played: tries.length,
      passed,
      outcome: isOpen ? "open" : outcome,
      reason: isOpen ? "" : reason,
      edges: JSON.stringify([...new Set(tries.flatMap(({ edges }) => edges))]),
    },
  });
}

/** Run it in a transaction. */
export async function saveTry(
  tx: Queries,
  key: TryKey,
  { call: played, verdicts, ...rest }: ScenarioTry,
): Promise<void> {
  // Its scenario may have gone with a deleted call while it was played.
  if (!(await tx.testResult.count({ where: { id: key.resultId } }))) return;
  const { scenario: _, ...call } = played;
  const written = call.turns.flatMap(toolCallsOf).filter(({ answeredFrom }) => answeredFrom === "written").length;
  const summary: Stored<"trySummary"> = { ...rest, edges: [...edgesTakenIn(call)], written };
  const data = { summary: JSON.stringify(summary), body: JSON.stringify({ call, verdicts }) };
  await tx.testTry.upsert({ where: { resultId_number: key }, create: { ...key, ...data }, update: data });
  await rescore(tx, key.resultId);
}

/** Run it in a transaction. */
export async function deleteTry(tx: Queries, key: TryKey): Promise<void> {
  await tx.testTry.deleteMany({ where: key });
  await rescore(tx, key.resultId);
}
