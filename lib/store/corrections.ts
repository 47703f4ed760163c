import type { Finding } from "@/lib/blame/failure";
import type { Verdict } from "@/lib/oracle/verdict";
import type { Queries } from "./database";
import type { Correction } from "./generated/client";
import { fromJson } from "./json";

export type StoredCorrection = Omit<Correction, "updatedAt">;

export function correctionsOf(db: Queries, callIds: number[]): Promise<StoredCorrection[]> {
  return db.correction.findMany({ where: { callId: { in: callIds } }, omit: { updatedAt: true } });
}

/** One that no longer says anything is deleted. */
export async function saveCorrection(db: Queries, correction: StoredCorrection): Promise<void> {
  const { callId, turn, outcome, node } = correction;
  await db.correction.deleteMany({ where: { callId, turn } });
  if (outcome !== null || node !== null) await db.correction.create({ data: correction });
}

/** What the judges last said of each turn, before any person's word. */
export async function judgedVerdicts(db: Queries, callId: number): Promise<Verdict[]> {
  const rows = await db.verdict.findMany({ where: { callId }, orderBy: { turn: "asc" } });
  return rows.map(({ judged, finding }) => fromJson<Verdict>(judged) ?? fromJson<Finding>(finding).verdict);
}

export async function failureOfTurn(db: Queries, callId: number, turn: number): Promise<string | null> {
  return (await db.verdict.findUniqueOrThrow({ where: { callId_turn: { callId, turn } } })).failureId;
}

/** Whether, since a time, a person overruled the judge on a call of this failure and called the answer wrong. */
export async function wasCorrectedSince(db: Queries, failureId: string, since: Date): Promise<boolean> {
  const call = { verdicts: { some: { failureId } } };
  return (await db.correction.count({ where: { outcome: "fail", agreed: false, updatedAt: { gt: since }, call } })) > 0;
}
