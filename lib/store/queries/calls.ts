import { required } from "@/lib/base/invariant";
import type { CheckedCall } from "@/lib/engine/blame/failure";
import type { Call } from "@/lib/engine/calls/call";
import { BATCH_SIZE } from "@/lib/store/batches";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { stored } from "@/lib/store/stored/stored";
import { newestIds } from "./select-among";

export type StoredCall = {
  id: number;
  versionId: string;
  draftId: string | null;
  due: number;
  startedAt: Date;
  call: Call;
};

export const DUE = { due: { gt: 0 } };

export function countDueCalls(db: Queries, agentId: string, only?: Prisma.CallWhereInput): Promise<number> {
  return db.call.count({ where: { agentId, ...DUE, ...only } });
}

/** Calls that still show the verdicts of an earlier check. */
export function countStaleCalls(db: Queries, agentId: string): Promise<number> {
  return db.call.count({ where: { agentId, ...DUE, status: { not: "pending" } } });
}

/** Asks for a new check of the calls made since a time, or of all, and counts them. */
export async function markDue(db: Queries, agentId: string, since: Date | null = null): Promise<number> {
  const where = { agentId, startedAt: { gte: since ?? undefined } };
  return (await db.call.updateMany({ where, data: { due: { increment: 1 } } })).count;
}

export async function storedCalls(
  db: Queries,
  where: Prisma.CallWhereInput,
  take = BATCH_SIZE,
): Promise<(StoredCall & { agentId: string })[]> {
  const select = {
    id: true,
    agentId: true,
    versionId: true,
    draftId: true,
    due: true,
    startedAt: true,
    transcript: true,
  };
  const rows = await db.call.findMany({ where, select, take });
  return rows.map(({ transcript, ...row }) => ({
    ...row,
    call: stored("call", required(transcript, "a transcript").body),
  }));
}

export async function nextDueCalls(db: Queries, agentId: string, only?: Prisma.CallWhereInput): Promise<StoredCall[]> {
  // In the index's own order, so that no batch sorts all that wait.
  const rows = await db.call.findMany({
    where: { agentId, ...DUE, ...only },
    select: { id: true },
    orderBy: { due: "asc" },
    take: BATCH_SIZE,
  });
  return storedCalls(db, { id: { in: rows.map(({ id }) => id) } });
}

export type DatedCall = CheckedCall & { startedAt: Date };

/** `findings` is empty for a call that is not checked yet. */
export async function findCheckedCalls(
  db: Queries,
  where: Prisma.CallWhereInput,
): Promise<(DatedCall & { id: number })[]> {
  const rows = await db.call.findMany({
    where,
    select: { id: true, startedAt: true, transcript: true, verdicts: { orderBy: { turn: "asc" } } },
    orderBy: { id: "asc" },
  });
  return rows.map(({ id, startedAt, transcript, verdicts }) => ({
    id,
    startedAt,
    call: stored("call", required(transcript, "a transcript").body),
    findings: verdicts.map(({ finding }) => stored("finding", finding)),
  }));
}

export async function setPinned(db: Queries, id: number, pinned: boolean): Promise<void> {
  await db.call.updateMany({ where: { id, pinned: !pinned }, data: { pinned, pinnedAt: pinned ? new Date() : null } });
}

/** Of one agent, or of any. */
export async function newestRealCall(db: Queries, agentId?: string): Promise<Call | null> {
  const row = await db.call.findFirst({
    where: { agentId, simulated: false, recorded: false },
    orderBy: { startedAt: "desc" },
    select: { transcript: { select: { body: true } } },
  });
  return stored("call", row?.transcript?.body ?? null);
}

export async function newestRealCalls(db: Queries, agentIds: string[]): Promise<Map<string, Call | null>> {
  const ids = await newestIds(db, agentIds, "Call", "NOT simulated AND NOT recorded");
  const rows = await db.call.findMany({
    where: { id: { in: ids.map(Number) } },
    select: { agentId: true, transcript: { select: { body: true } } },
  });
  return new Map(rows.map(({ agentId, transcript }) => [agentId, stored("call", transcript?.body ?? null)]));
}
