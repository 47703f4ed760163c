import { required } from "@/lib/base/invariant";
import { diffWorkflows } from "@/lib/engine/workflow/diff";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Queries } from "@/lib/store/database";
import { promotedBy, promoting } from "@/lib/store/queries/promotions";
import type { Fix, Version } from "@/lib/store/queries/versions";
import { findVersion } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import { holdsPatch, patchesHeld, placesOf } from "./holds-patch";

/** The promoted fixes that a version published in Dograh still holds, or holds again. */
export async function fixesHeld(db: Queries, previous: Version, workflow: Workflow): Promise<Fix[]> {
  const promoted = await db.candidate.findMany({
    where: promotedBy({ version: { agentId: previous.agentId } }),
    select: { id: true, body: true, generation: { select: { repair: { select: { failureId: true } } } } },
    orderBy: { generation: { repair: { createdAt: "desc" } } },
  });
  if (promoted.length === 0) return [];
  const patches = new Map(promoted.map(({ id, body }) => [id, stored("candidate", body).patch]));
  const changed = new Set(diffWorkflows(previous.workflow, workflow).map(({ id }) => id));
  const inOrder = previous.fixes.flatMap(({ candidateId }) => patches.get(candidateId) ?? []);
  const standing = patchesHeld([...new Set(inOrder)], workflow);

  const held = previous.fixes.filter(({ candidateId }) => {
    const patch = patches.get(candidateId);
    return patch && (standing.includes(patch) || !placesOf(patch).some((id) => changed.has(id)));
  });
  for (const { id: candidateId, generation } of promoted) {
    const { failureId } = generation.repair;
    const patch = patches.get(candidateId);
    if (!failureId || !patch || held.some((fix) => fix.failureId === failureId && !fix.incidental)) continue;
    if (!holdsPatch(workflow, patch) || holdsPatch(previous.workflow, patch)) continue;
    const { fixes } = required(await findVersion(db, { release: promoting(candidateId) }), "the promotion");
    const isOpen = (fix: Fix): boolean => !held.some((each) => each.failureId === fix.failureId);
    held.push(...fixes.filter((fix) => fix.candidateId === candidateId && (!fix.incidental || isOpen(fix))));
  }
  return held;
}
