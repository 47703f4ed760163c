import { attachedDocuments, findNode } from "@/lib/engine/workflow/graph";
import type { Patch } from "@/lib/engine/workflow/patch";
import type { Queries } from "@/lib/store/database";
import { findVersion, liveVersion } from "./versions";
/** A release that put the `fresh` document in the place of Dograh's `stale` ones. */
export type Replacement = { failureId: string; number: number; stale: string[]; fresh: string[] };

/** Oldest first. */
export async function replacementsOf(db: Queries, agentId: string): Promise<Replacement[]> {
  const releases = await db.release.findMany({
    where: { replacedFor: { not: null }, version: { agentId } },
    select: { replacedFor: true, version: { select: { number: true } } },
    orderBy: { version: { number: "asc" } },
  });
  const replacements: Replacement[] = [];
  for (const {
    replacedFor,
    version: { number },
  } of releases) {
    const before = await findVersion(db, { agentId, number: { lt: number } });
    const after = await findVersion(db, { agentId, number });
    if (!replacedFor || !before || !after) continue;
    const [had, has] = [attachedDocuments(before.workflow), attachedDocuments(after.workflow)];
    const gained = after.workflow.nodes.flatMap(({ id, data }) =>
      (data.document_uuids ?? []).filter((each) => !findNode(before.workflow, id)?.data.document_uuids?.includes(each)),
    );
    replacements.push({
      failureId: replacedFor,
      number,
      stale: had.filter((id) => !has.includes(id)),
      fresh: [...new Set(gained)],
    });
  }
  return replacements;
}

/** A patch that was written before a document was replaced must not bring the stale copy back. */
export async function withReplacements(db: Queries, agentId: string, patch: Patch): Promise<Patch> {
  if (patch.operator !== "add_tool_requirement" || patch.documents.length === 0) return patch;
  const replacements = await replacementsOf(db, agentId);
  if (replacements.length === 0) return patch;
  const carried = attachedDocuments((await liveVersion(db, agentId)).workflow);
  const documents = replacements.reduce(
    (ids, { stale, fresh }) => ids.flatMap((id) => (stale.includes(id) && !carried.includes(id) ? fresh : id)),
    patch.documents,
  );
  return { ...patch, documents: [...new Set(documents)] };
}
