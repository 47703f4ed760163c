import { inBatches } from "@/lib/store/batches";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { kept, type Pause } from "./kept";
import { isWithin } from "./period";
import { type Proposal, proposalsOf } from "./proposals";
import { releaseHistory } from "./release-history";
import type { Scope } from "./scope";

type Failure = { id: string; agentId: string; title: string };

/** One that was promoted keeps its place in the funnel, though it is rejected afterwards. */
export type Counted = Proposal & { failure: Failure; wasLive: boolean };

type History = { readAt: number; failures: Map<string, { failure: Failure; repairs: number; proposals: Proposal[] }> };

/** A change is stamped before it commits, and perhaps by another machine's clock. */
const OVERLAP_MS = 120_000;

const OF_FAILURES = { failureId: { not: null } };

/** What `proposalsOf` needs of a stored candidate, and none of its long texts. */
export const APPEARANCE = {
  orderBy: { position: "asc" },
  omit: { body: true, decision: true, opinion: true, step: true, updatedAt: true, harmless: true },
  include: { reviews: { select: { number: true, judgement: true, reason: true, by: true, note: true } } },
} satisfies Prisma.CandidateFindManyArgs;

async function readFailures(
  db: Queries,
  ids: Iterable<string>,
  into: History["failures"],
  pause?: Pause,
): Promise<void> {
  const generations = { orderBy: { number: "asc" }, select: { candidates: APPEARANCE } } as const;
  const repairs = { orderBy: { createdAt: "asc" }, select: { createdAt: true, generations } } as const;
  for await (const batch of inBatches(ids)) {
    await pause?.();
    const rows = await db.failure.findMany({
      where: { id: { in: batch } },
      select: { id: true, agentId: true, title: true, repairs },
    });
    for (const { repairs, ...failure } of rows) {
      const appearances = repairs.flatMap(({ createdAt, generations }) =>
        generations.flatMap(({ candidates }) => candidates.map((row) => ({ ...row, at: Number(createdAt) }))),
      );
      into.set(failure.id, { failure, repairs: repairs.length, proposals: proposalsOf(appearances) });
    }
  }
}

async function changedSince(db: Queries, time: number): Promise<Set<string>> {
  const since = { gt: new Date(time - OVERLAP_MS) };
  const candidate = { select: { generation: { select: { repair: { select: { failureId: true } } } } } };
  const replayed = await db.candidate.findMany({ where: { updatedAt: since }, ...candidate });
  const reviewed = await db.review.findMany({ where: { createdAt: since }, select: { candidate } });
  return new Set(
    [...replayed, ...reviewed.map((row) => row.candidate)].flatMap((row) => row.generation.repair.failureId ?? []),
  );
}

/** Reading every candidate takes too long for a page, so only the failures that changed are read again. */
const history = kept<History>(async (db, before, pause) => {
  const readAt = Date.now();
  const failures = new Map(before?.failures);
  if (before) await readFailures(db, await changedSince(db, before.readAt), failures);
  const known = [...failures.values()].reduce((sum, { repairs }) => sum + repairs, 0);
  if (known !== (await db.repair.count({ where: OF_FAILURES }))) {
    const groups = await db.repair.groupBy({ by: ["failureId"], where: OF_FAILURES, _count: true });
    const counts = new Map(groups.flatMap(({ failureId, _count }) => (failureId ? [[failureId, _count]] : [])));
    for (const [id, { repairs }] of failures) if (counts.get(id) !== repairs) failures.delete(id);
    await readFailures(
      db,
      [...counts.keys()].filter((id) => !failures.has(id)),
      failures,
      pause,
    );
  }
  return { readAt, failures };
});

/** What the statistics would otherwise read in the first request after a start. */
export async function readHistoryAhead(db: Queries, signal: AbortSignal): Promise<void> {
  await releaseHistory.readAhead(db, signal);
  await history.readAhead(db, signal);
}

/** The candidates first proposed in the scope, as they stand today. */
export async function candidatesIn(db: Queries, { names, period }: Scope): Promise<Counted[]> {
  const [{ failures }, { fates }] = await Promise.all([history.read(db), releaseHistory.read(db)]);
  const counted: Counted[] = [];
  for (const { failure, proposals } of failures.values()) {
    if (!names.has(failure.agentId)) continue;
    for (const { at, operator, fromMemory, candidateIds, shown, edited, fate, reason, review } of proposals) {
      if (!isWithin(period, at)) continue;
      const released = candidateIds.map((id) => fates.get(id));
      const wasLive = released.some(Boolean);
      const standing =
        fate !== "refused" && released.includes("live") ? "live" : wasLive && reason === null ? "removed" : fate;
      // Spelled out, since objects made by spreading are many times slower to filter.
      const why = standing === fate ? reason : null;
      counted.push({
        failure,
        at,
        operator,
        fromMemory,
        candidateIds,
        shown,
        edited,
        fate: standing,
        reason: why,
        review,
        wasLive,
      });
    }
  }
  return counted;
}
