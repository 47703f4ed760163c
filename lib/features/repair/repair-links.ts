import { letterOf } from "@/lib/base/wording";
import type { Queries } from "@/lib/store/database";

/** The page of each repair, by its id. A rule outlives its repairs, so some may have none. */
export type RepairLinks = Record<string, string>;

export async function repairLinks(db: Queries, ids: string[]): Promise<RepairLinks> {
  const rows = await db.repair.findMany({ where: { id: { in: ids } }, select: { id: true, failureId: true } });
  return Object.fromEntries(rows.map(({ id, failureId }) => [id, `/failures/${failureId}?repair=${id}`]));
}

/** A patch's lasting address. Its round changes when a rival is edited. */
export const patchPage = (candidateId: string): string => `/patches/${candidateId}`;

/** Where a patch is shown today. */
export async function patchPlace(db: Queries, { id }: { id: string }): Promise<{ path: string } | null> {
  const generation = { select: { number: true, repair: { select: { id: true, failureId: true } } } };
  const row = await db.candidate.findUnique({ where: { id }, select: { position: true, generation } });
  if (!row) return null;
  const { number, repair } = row.generation;
  if (!repair.failureId) return { path: `/edits/${repair.id}` };
  return {
    path: `/failures/${repair.failureId}?repair=${repair.id}&round=${number}&candidate=${letterOf(row.position)}`,
  };
}
