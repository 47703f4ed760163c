import { attachedDocuments } from "@/lib/engine/workflow/graph";
import type { Queries } from "@/lib/store/database";
import { redescribeFailure } from "@/lib/store/queries/file-failures";
import { findVersion, type NewVersion } from "@/lib/store/queries/versions";

/** A failure whose document was replaced is resolved for as long as the live version is without the stale copy. */
export async function noteReplacements(tx: Queries, { agentId, number, workflow }: NewVersion): Promise<void> {
  const releases = await tx.release.findMany({
    where: { replacedFor: { not: null }, version: { agentId } },
    select: { replacedFor: true, version: { select: { number: true } } },
    orderBy: { version: { number: "asc" } },
  });
  const carried = attachedDocuments(workflow);
  for (const [id, replacedIn] of new Map(
    releases.map(({ replacedFor, version }) => [replacedFor ?? "", version.number]),
  )) {
    const failure = await tx.failure.findUnique({ where: { id }, select: { resolvedIn: true } });
    const before = await findVersion(tx, { agentId, number: { lt: replacedIn } });
    const after = await findVersion(tx, { agentId, number: replacedIn });
    if (!failure || !before || !after) continue;
    const kept = attachedDocuments(after.workflow);
    const isBack = attachedDocuments(before.workflow).some((each) => !kept.includes(each) && carried.includes(each));
    const since = replacedIn === number ? number : (failure.resolvedIn ?? number);
    const resolvedIn = isBack ? null : since;
    if (resolvedIn === failure.resolvedIn) continue;
    await tx.failure.update({ where: { id }, data: { resolvedIn, regressed: false } });
    if (isBack) await redescribeFailure(tx, id);
  }
}
