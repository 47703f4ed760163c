import type { Patch } from "@/lib/engine/workflow/patch";
import type { Queries } from "@/lib/store/database";
import type { Version } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
/** The patches of the fixes that a version holds, in the order in which they went live. */
export async function patchesIn(db: Queries, { fixes }: Pick<Version, "fixes">): Promise<Patch[]> {
  const ids = [...new Set(fixes.map(({ candidateId }) => candidateId))];
  const rows = await db.candidate.findMany({ where: { id: { in: ids } }, select: { id: true, body: true } });
  return rows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)).map(({ body }) => stored("candidate", body).patch);
}
