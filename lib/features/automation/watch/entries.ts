import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import type { Stored } from "@/lib/store/stored/stored";
import { CALLS_COMPARED } from "./watch-state";
export type Entry = NonNullable<Stored<"watchCounts">["after"]>[number];

/** A call that was deleted stays as it was counted, or retention would eat the baseline and move the window. */
export async function withDeleted(
  db: Queries,
  found: Entry[],
  order: Prisma.SortOrder,
  earlier: Entry[] = [],
): Promise<Entry[]> {
  const missing = new Map(earlier.map((entry) => [entry.id, entry]));
  for (const { id } of found) missing.delete(id);
  const pushedOut = await db.call.findMany({ where: { id: { in: [...missing.keys()] } }, select: { id: true } });
  for (const { id } of pushedOut) missing.delete(id);
  const sign = order === "asc" ? 1 : -1;
  return [...found, ...missing.values()].sort((a, b) => sign * (a.at - b.at || a.id - b.id)).slice(0, CALLS_COMPARED);
}
