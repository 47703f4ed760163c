import type { WatchView } from "@/lib/features/release/watch-view";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import type { Version } from "@/lib/store/queries/versions";
import type { Stored } from "@/lib/store/stored/stored";
import { stored } from "@/lib/store/stored/stored";
import { versionsCompared } from "./versions-compared";
import { CALLS_COMPARED, countsOf, decided, watchState } from "./watch-state";

type Counted = Stored<"watchCounts">;
type Entry = NonNullable<Counted["after"]>[number];

export const DECIDED = {
  simulated: false,
  due: 0,
  status: { in: ["wrong", "correct"] },
} satisfies Prisma.CallWhereInput;

/** A call that was deleted stays as it was counted, or retention would eat the baseline and move the window. */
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
  const missing = new Map(earlier.map((entry) => [entry.id, entry]));
  for (const { id } of found) missing.delete(id);
  const pushedOut = await db.call.findMany({ where: { id: { in: [...missing.keys()] } }, select: { id: true } });
  for (const { id } of pushedOut) missing.delete(id);
  const sign = order === "asc" ? 1 : -1;
  return [...found, ...missing.values()].sort((a, b) => sign * (a.at - b.at || a.id - b.id)).slice(0, CALLS_COMPARED);
}

/** Compares a promoted version's first calls with the last calls on the content that it replaced. */
export async function measure(
  db: Queries,
  version: Version,
  failureId: string | null,
  counted: string,
): Promise<Omit<WatchView, "problem"> & { counted: string }> {
  const earlier = stored("watchCounts", counted);
  const { old, next } = await versionsCompared(db, version);
  const before = await entriesOf(db, { versionId: { in: old }, due: 0 }, "desc", earlier.before);
  const after = await entriesOf(db, { versionId: { in: next } }, "asc", earlier.after);
  const again = failureId
    ? await db.verdict.groupBy({ by: ["callId"], where: { failureId, call: { versionId: { in: next }, ...DECIDED } } })
    : [];
  const [was, is] = [countsOf(decided(before)), countsOf(decided(after))];
  return {
    ...watchState(before, after, again.length),
    ...is,
    undecided: after.length - is.calls,
    callsBefore: was.calls,
    wrongBefore: was.wrong,
    recurred: again.length,
    counted: JSON.stringify({ before, after } satisfies Counted),
  };
}
