import type { CheckedCall, Finding } from "@/lib/blame/failure";
import type { Call } from "@/lib/calls/call";
import { required } from "@/lib/input/invariant";
import { BATCH_SIZE, inBatches } from "./batches";
import type { Queries } from "./database";
import type { Prisma } from "./generated/client";
import { fromJson } from "./json";

/** A repair holds its calls in memory, so it takes the newest. The gate replays far fewer. */
const REPAIR_CALLS = { failing: 200, others: 5_000 };

export type PendingCall = { id: number; versionId: string; call: Call };

export function countPendingCalls(db: Queries, agentId: string): Promise<number> {
  return db.call.count({ where: { agentId, status: "pending" } });
}

export async function nextPendingCalls(db: Queries, agentId: string): Promise<PendingCall[]> {
  const rows = await db.call.findMany({
    where: { agentId, status: "pending" },
    include: { transcript: true },
    take: BATCH_SIZE,
  });
  return rows.map(({ id, versionId, transcript }) => ({
    id,
    versionId,
    call: fromJson(required(transcript, "a transcript").body),
  }));
}

/** `findings` is empty for a call that is not checked yet. */
export async function findCheckedCalls(db: Queries, where: Prisma.CallWhereInput): Promise<CheckedCall[]> {
  const rows = await db.call.findMany({
    where,
    select: { transcript: true, verdicts: { orderBy: { turn: "asc" } } },
    orderBy: { id: "asc" },
  });
  return rows.map(({ transcript, verdicts }) => ({
    call: fromJson(required(transcript, "a transcript").body),
    findings: verdicts.map(({ finding }) => fromJson<Finding>(finding)),
  }));
}

export async function callsForRepair(
  db: Queries,
  agentId: string,
  failureId: string,
): Promise<{ calls: CheckedCall[]; leftOut: number }> {
  const checked = { agentId, status: { not: "pending" } } as const;
  const newest = (where: Prisma.CallWhereInput, take: number): Promise<{ id: number }[]> =>
    db.call.findMany({ where, take, select: { id: true }, orderBy: { startedAt: "desc" } });
  const failing = await newest({ agentId, verdicts: { some: { failureId } } }, REPAIR_CALLS.failing);
  const others = await newest({ ...checked, verdicts: { none: { failureId } } }, REPAIR_CALLS.others);
  const calls: CheckedCall[] = [];
  for await (const ids of inBatches([...failing, ...others].map(({ id }) => id))) {
    calls.push(...(await findCheckedCalls(db, { id: { in: ids } })));
  }
  return { calls, leftOut: (await db.call.count({ where: { agentId } })) - calls.length };
}

/** The model that the agent's latest real call names. */
export async function newestCallModel(db: Queries, agentId: string): Promise<string | undefined> {
  const row = await db.call.findFirst({
    where: { agentId, simulated: false },
    orderBy: { startedAt: "desc" },
    select: { transcript: true },
  });
  return fromJson<Call>(row?.transcript?.body ?? null)?.model;
}
