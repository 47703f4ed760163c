import { letterOf } from "@/lib/base/wording";
import type { Queries } from "@/lib/store/database";

/** The page of each repair, by its id. A rule outlives its repairs, so some may have none. */
export type RepairLinks = Record<string, string>;

export async function repairLinks(db: Queries, ids: string[]): Promise<RepairLinks> {
  const rows = await db.repair.findMany({ where: { id: { in: ids } }, select: { id: true, failureId: true } });
  return Object.fromEntries(rows.map(({ id, failureId }) => [id, `/failures/${failureId}?repair=${id}`]));
}

/** The dashboard's page for one candidate. */
export function patchPage(place: { failureId: string; repairId: string; round: number; position: number }): string {
  const { failureId, repairId, round, position } = place;
  return `/failures/${failureId}?repair=${repairId}&round=${round}&candidate=${letterOf(position)}`;
}
