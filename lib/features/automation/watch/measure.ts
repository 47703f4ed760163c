import type { WatchView } from "@/lib/features/release/watch-view";
import { inBatches } from "@/lib/store/batches";
import type { Queries } from "@/lib/store/database";
import type { Prisma, Watch } from "@/lib/store/generated/client";
import { RATED } from "@/lib/store/queries/call-counts";
import { CHECKS_VERSION, hasOutdatedCalls } from "@/lib/store/queries/outdated-calls";
import type { Version } from "@/lib/store/queries/versions";
import type { Stored } from "@/lib/store/stored/stored";
import { stored } from "@/lib/store/stored/stored";
import type { Entry } from "./entries";
import { withDeleted } from "./entries";
import { compareGoals, figuresOfGoals } from "./measure-goals";
import { versionsCompared } from "./versions-compared";
import { acrossUpdates, CALLS_COMPARED, countsOf, decided, watchState } from "./watch-state";

type Counted = Stored<"watchCounts">;

export const DECIDED = {
  simulated: false,
  due: 0,
  status: { in: RATED },
} satisfies Prisma.CallWhereInput;

async function entriesOf(
  db: Queries,
  where: Prisma.CallWhereInput,
  order: Prisma.SortOrder,
  earlier: Entry[] = [],
): Promise<Entry[]> {
  const calls = await db.call.findMany({
    where: { ...where, simulated: false, status: { not: "nothing_to_check" } },
    orderBy: [{ startedAt: order }, { id: order }],
    take: CALLS_COMPARED,
    select: { id: true, startedAt: true, status: true, due: true, standard: true },
  });
  const found = calls.map(({ id, startedAt, status, due, standard }): Entry => {
    const wrong = due > 0 || status === "inconclusive" ? null : status === "wrong";
    return { id, at: Number(startedAt), wrong, standard: due > 0 ? null : standard };
  });
  return withDeleted(db, found, order, earlier);
}

const FRESH = { checks: CHECKS_VERSION, rechecked: false } satisfies Prisma.CallWhereInput;

/** Leaves out the calls that were first checked before an update. */
async function freshIn(db: Queries, entries: Entry[]): Promise<Entry[]> {
  const earlier = new Set<number>();
  for await (const ids of inBatches(entries.map(({ id }) => id))) {
    const where = { id: { in: ids }, due: 0, NOT: FRESH };
    for (const { id } of await db.call.findMany({ where, select: { id: true } })) earlier.add(id);
  }
  return entries.filter(({ id }) => !earlier.has(id));
}

/** Compares a version's first calls with the last calls on the content that it replaced. */
export async function measure(
  db: Queries,
  version: Version,
  failureIds: string[],
  watch: Watch,
): Promise<Omit<WatchView, "problem"> & { counted: string }> {
  const earlier = stored("watchCounts", watch.counted);
  const { old, next } = await versionsCompared(db, version);
  const before = await entriesOf(db, { versionId: { in: old }, due: 0 }, "desc", earlier.before);
  const after = await entriesOf(db, { versionId: { in: next } }, "asc", earlier.after);
  const recurrences = async (only?: Prisma.CallWhereInput): Promise<number> => {
    const call = { versionId: { in: next }, ...DECIDED, ...only };
    const where = { failureId: { in: failureIds }, call };
    return failureIds.length > 0 ? (await db.verdict.groupBy({ by: ["callId"], where })).length : 0;
  };
  const recurred = await recurrences();
  const goals = await compareGoals(db, version.agentId, { old, next }, earlier.goals);
  const all = watchState(before, after, recurred, goals);
  const fresh = watchState(before, await freshIn(db, after), await recurrences(FRESH), goals);
  const [was, is] = [countsOf(decided(before)), countsOf(decided(after))];
  return {
    ...acrossUpdates(watch, all, fresh, await hasOutdatedCalls(db, version.agentId)),
    ...is,
    undecided: after.length - is.calls,
    callsBefore: was.calls,
    wrongBefore: was.wrong,
    recurred,
    goals: figuresOfGoals(goals),
    counted: JSON.stringify({
      before,
      after,
      goals: Object.fromEntries(goals.map(({ key, name: _, ...entries }) => [key, entries])),
    } satisfies Counted),
  };
}
