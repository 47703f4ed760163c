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

const DATED_BY = { Call: "startedAt", Job: "createdAt" };

/** The id of each agent's newest row that meets a condition in SQL, as text. Prisma would take a query for each agent. */
export async function newestIds(
  db: Queries,
  agentIds: string[],
  table: keyof typeof DATED_BY,
  condition: string,
): Promise<string[]> {
  const rows = await selectAmong<{ newest: unknown }>(
    db,
    agentIds,
    (list) => `SELECT (
        SELECT id FROM "${table}" WHERE "agentId" = a.id AND ${condition} ORDER BY "${DATED_BY[table]}" DESC LIMIT 1
      ) AS newest FROM "Agent" a WHERE a.id IN (${list})`,
  );
  return rows.flatMap(({ newest }) => (newest === null ? [] : String(newest)));
}
