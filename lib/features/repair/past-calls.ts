import { giveWay } from "@/lib/base/give-way";
import type { TurnRef } from "@/lib/engine/calls/call";
import { inBatches } from "@/lib/store/batches";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { type DatedCall, findCheckedCalls } from "@/lib/store/queries/calls";
import type { Fix, Version } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";

/** A replay holds its calls in memory, so it chooses among the newest. */
export const MOST_CALLS = { failing: 200, others: 5_000 };

export type PastCalls = { calls: DatedCall[]; pinnedCalls: string[]; fixedTurns: TurnRef[] };

/** A fix's failure's turns, in the calls that the fix was replayed on. */
export async function fixedTurnsOf(
  db: Queries,
  { candidateId, failureId }: Fix,
): Promise<(TurnRef & { id: number })[]> {
  const { generation } = await db.candidate.findUniqueOrThrow({
    where: { id: candidateId },
    select: { generation: { select: { cases: true } } },
  });
  const cases = stored("cases", generation.cases);
  const rows = await db.verdict.findMany({
    where: {
      failureId,
      call: { name: { in: cases.flatMap(({ kind, callId }) => (kind === "failing" ? callId : [])) } },
    },
    select: { turn: true, call: { select: { id: true, name: true } } },
  });
  return rows.map(({ turn, call }) => ({ id: call.id, callId: call.name, turn }));
}

/** A pinned call that waits for its check cannot be replayed, and no replay may go without it. */
export async function uncheckedPin(db: Queries, agentId: string): Promise<string | undefined> {
  const where = { agentId, draftId: null, pinnedAt: { not: null }, due: { gt: 0 } };
  return (await db.call.findFirst({ where, select: { name: true } }))?.name;
}

export function newestChecked(
  db: Queries,
  where: Prisma.CallWhereInput,
  take?: number,
): Promise<{ id: number; name: string }[]> {
  return db.call.findMany({
    where: { due: 0, draftId: null, ...where },
    take,
    select: { id: true, name: true },
    orderBy: [{ startedAt: "desc" }, { id: "desc" }],
  });
}

/** The calls to replay on a version, for some failures or, with none, for all. Pinned and fixed ones come at any age. */
export async function pastCallsFor(db: Queries, base: Version, failureIds: string[]): Promise<PastCalls> {
  const { agentId } = base;
  const each = failureIds.length > 0 ? failureIds : [{ not: null }];
  const failing: { id: number }[] = [];
  for (const failureId of each) {
    await giveWay();
    failing.push(...(await newestChecked(db, { agentId, verdicts: { some: { failureId } } }, MOST_CALLS.failing)));
  }
  await giveWay();
  const ofFailure = { failureId: failureIds.length > 0 ? { in: failureIds } : { not: null } };
  const others = await newestChecked(db, { agentId, verdicts: { none: ofFailure } }, MOST_CALLS.others);
  await giveWay();
  const pinned = await newestChecked(db, { agentId, pinned: true });
  const fixed = new Map<string, TurnRef & { id: number }>();
  for (const fix of base.fixes) {
    await giveWay();
    for (const turn of await fixedTurnsOf(db, fix)) fixed.set(`${turn.id} ${turn.turn}`, turn);
  }
  const calls: DatedCall[] = [];
  for await (const ids of inBatches(
    new Set([...failing, ...others, ...pinned, ...fixed.values()].map(({ id }) => id)),
  )) {
    await giveWay();
    calls.push(...(await findCheckedCalls(db, { id: { in: ids } })));
  }
  return {
    calls,
    pinnedCalls: pinned.map(({ name }) => name),
    fixedTurns: [...fixed.values()].map(({ callId, turn }) => ({ callId, turn })),
  };
}
