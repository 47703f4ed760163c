import { attachedDocuments } from "@/lib/engine/workflow/graph";
import type { Queries } from "@/lib/store/database";
import { redescribeFailure } from "@/lib/store/queries/file-failures";
import { replacementsOf } from "@/lib/store/queries/replacements";
import type { NewVersion } from "@/lib/store/queries/versions";
import { announceUndone } from "./undone";
/**
 * A failure whose document was replaced is resolved for as long as the live version is without the stale copy. A
 * version that brings that back, and is no release, has undone the fix.
 */
export async function noteReplacements(tx: Queries, next: NewVersion, isRelease: boolean): Promise<void> {
  const { agentId, number, workflow } = next;
  const carried = attachedDocuments(workflow);
  const latest = new Map((await replacementsOf(tx, agentId)).map((each) => [each.failureId, each]));
  for (const [id, { number: replacedIn, stale }] of latest) {
    const failure = await tx.failure.findUnique({ where: { id }, select: { resolvedIn: true } });
    if (!failure) continue;
    const isBack = stale.some((each) => carried.includes(each));
    const since = replacedIn === number ? number : (failure.resolvedIn ?? number);
    const resolvedIn = isBack ? null : since;
    if (resolvedIn === failure.resolvedIn) continue;
    await tx.failure.update({ where: { id }, data: { resolvedIn, regressed: false, undoneIn: null } });
    if (isBack) await redescribeFailure(tx, id);
    if (isBack && !isRelease) await announceUndone(tx, next, [id]);
  }
}
