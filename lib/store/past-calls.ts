import type { TurnRef } from "@/lib/calls/call";
import type { CaseSummary } from "@/lib/gate/evidence";
import { inBatches } from "./batches";
import { type DatedCall, findCheckedCalls } from "./calls";
import type { Queries } from "./database";
import type { Prisma } from "./generated/client";
import { fromJson } from "./json";
import type { Version } from "./versions";

/** A replay holds its calls in memory, so it takes the newest. The gate replays far fewer. */
const MOST_CALLS = { failing: 200, others: 5_000 };

export type PastCalls = { calls: DatedCall[]; pinnedCalls: string[]; fixedTurns: TurnRef[]; leftOut: number };

/** For each fix that the version holds, its failure's turns in the calls that the fix was replayed on. */
async function fixedTurnsOf(db: Queries, { fixes }: Version): Promise<(TurnRef & { id: number })[]> {
  const turns = fixes.map(async ({ candidateId, failureId }) => {
    const { cases } = await db.generation.findFirstOrThrow({ where: { candidates: { some: { id: candidateId } } } });
    const names = fromJson<CaseSummary[]>(cases).flatMap(({ kind, callId }) => (kind === "failing" ? callId : []));
    return db.verdict.findMany({
      where: { failureId, call: { name: { in: names } } },
      select: { turn: true, call: { select: { id: true, name: true } } },
    });
  });
  const rows = (await Promise.all(turns)).flat();
  return [
    ...new Map(rows.map(({ turn, call }) => [`${call.id} ${turn}`, { id: call.id, callId: call.name, turn }])).values(),
  ];
}

/** A pinned call that waits for its check cannot be replayed, and no replay may go without it. */
export async function uncheckedPin(db: Queries, agentId: string): Promise<string | undefined> {
  const where = { agentId, pinnedAt: { not: null }, due: { gt: 0 } };
  return (await db.call.findFirst({ where, select: { name: true } }))?.name;
}

/** The calls to replay on a version, for one failure or, with none, for all. Pinned and fixed ones come at any age. */
export async function pastCallsFor(db: Queries, base: Version, failureId: string | null): Promise<PastCalls> {
  const { agentId } = base;
  const newest = (where: Prisma.CallWhereInput, take?: number): Promise<{ id: number; name: string }[]> =>
    db.call.findMany({
      where: { agentId, due: 0, ...where },
      take,
      select: { id: true, name: true },
      orderBy: [{ startedAt: "desc" }, { id: "desc" }],
    });
  const ofFailure = { failureId: failureId ?? { not: null } };
  const failing = await newest({ verdicts: { some: ofFailure } }, MOST_CALLS.failing);
  const others = await newest({ verdicts: { none: ofFailure } }, MOST_CALLS.others);
  const pinned = await newest({ pinned: true });
  const fixed = await fixedTurnsOf(db, base);
  const calls: DatedCall[] = [];
  for await (const ids of inBatches(new Set([...failing, ...others, ...pinned, ...fixed].map(({ id }) => id)))) {
    calls.push(...(await findCheckedCalls(db, { id: { in: ids } })));
  }
  return {
    calls,
    pinnedCalls: pinned.map(({ name }) => name),
    fixedTurns: fixed.map(({ callId, turn }) => ({ callId, turn })),
    leftOut: (await db.call.count({ where: { agentId } })) - calls.length,
  };
}
