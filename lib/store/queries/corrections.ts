import type { Verdict } from "@/lib/engine/check/verdict";
import type { Queries } from "@/lib/store/database";
import type { Correction } from "@/lib/store/generated/client";
import { stored } from "@/lib/store/stored/stored";

export type StoredCorrection = Correction;

export function correctionsOf(db: Queries, callIds: number[]): Promise<StoredCorrection[]> {
  return db.correction.findMany({ where: { callId: { in: callIds } } });
}

/** One that no longer says anything is deleted. The call and its failures keep the time, so that an undo counts too. */
export async function saveCorrection(db: Queries, correction: StoredCorrection): Promise<void> {
  const { callId, turn, outcome, node } = correction;
  const data = { correctedAt: new Date() };
  const verdicts = await db.verdict.findMany({ where: { callId }, select: { failureId: true } });
  await db.failure.updateMany({ where: { id: { in: verdicts.flatMap(({ failureId }) => failureId ?? []) } }, data });
  await db.call.update({ where: { id: callId }, data });
  await db.correction.deleteMany({ where: { callId, turn } });
  if (outcome !== null || node !== null) await db.correction.create({ data: correction });
}

export function judgedIn({ judged, finding }: { judged: string | null; finding: string }): Verdict {
  return stored("verdict", judged) ?? stored("finding", finding).verdict;
}

/** What the judges last said of each turn, before any person's word. */
export async function judgedVerdicts(db: Queries, callId: number): Promise<Verdict[]> {
  const rows = await db.verdict.findMany({ where: { callId }, orderBy: { turn: "asc" } });
  return rows.map(judgedIn);
}

export async function failureOfTurn(db: Queries, callId: number, turn: number): Promise<string | null> {
  return (await db.verdict.findUniqueOrThrow({ where: { callId_turn: { callId, turn } } })).failureId;
}
