import type { Queries } from "../database";

/** The page of each repair, by its id. A rule outlives its repairs, so some may have none. */
export type RepairLinks = Record<string, string>;

export async function repairLinks(db: Queries, ids: string[]): Promise<RepairLinks> {
  const rows = await db.repair.findMany({ where: { id: { in: ids } }, select: { id: true, failureId: true } });
  return Object.fromEntries(rows.map(({ id, failureId }) => [id, `/failures/${failureId}?repair=${id}`]));
}
