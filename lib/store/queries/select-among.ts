import { inBatches } from "@/lib/store/batches";
import type { Queries } from "@/lib/store/database";

/**
 * Runs SQL that both databases read, which has these ids where it names `list`. It is for joins that Prisma can only
 * make by fetching both sides, or that it writes so that SQLite reads a whole table.
 */
export async function selectAmong<Row>(db: Queries, ids: string[], sql: (list: string) => string): Promise<Row[]> {
  const rows: Row[] = [];
  // A statement takes only so many parameters.
  for await (const batch of inBatches(ids))
    rows.push(...(await db.$queryRawUnsafe<Row[]>(sql(batch.map((_, index) => `$${index + 1}`).join()), ...batch)));
  return rows;
}
