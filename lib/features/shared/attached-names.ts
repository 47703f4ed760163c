import { nodeCalled } from "@/lib/base/wording";
import { knowledgeExtensionOf } from "@/lib/engine/knowledge/formats/extensions";
import type { FieldChange } from "@/lib/engine/workflow/diff";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Queries } from "@/lib/store/database";
import { setupOf } from "@/lib/store/queries/agents";
import { stored } from "@/lib/store/stored/stored";

/**
 * Puts names in place of the ids of documents and tools. Where none is known, another node that has it stands in.
 * Documents are named as a repair found them, or with no `repairId` the agent's newest.
 */
export async function withAttachedNames(
  db: Queries,
  { agentId, workflow }: { agentId: string; workflow: Workflow },
  repairId: string | undefined,
  changes: FieldChange[],
): Promise<FieldChange[]> {
  const attaches = ({ field }: FieldChange): boolean => field === "Documents" || field === "Tools";
  if (!changes.some(attaches)) return changes;
  const { tools } = await setupOf(db, agentId);
  const repair = await db.repair.findFirst({
    where: repairId ? { id: repairId } : { baseVersion: { agentId }, documentNames: { not: "{}" } },
    orderBy: { createdAt: "desc" },
    select: { documentNames: true },
  });
  const documents = Object.entries(stored("names", repair?.documentNames ?? "{}"));
  const names = new Map([...documents, ...tools.flatMap(({ ids, name }) => ids.map((id) => [id, name] as const))]);

  function nameOf(id: string, { id: changed, field }: FieldChange): string {
    // A file that is still to be uploaded goes by its name.
    if (knowledgeExtensionOf(id)) return id;
    const holder = workflow.nodes.find(
      ({ id: node, data }) => node !== changed && (data.document_uuids?.includes(id) || data.tool_uuids?.includes(id)),
    );
    const kind = field === "Tools" ? "tool" : "document";
    return (
      names.get(id) ?? `The ${kind} ${holder ? `that ${nodeCalled(holder.data.name)} uses ` : ""}(${id.slice(0, 8)})`
    );
  }
  return changes.map((change) => {
    if (!attaches(change)) return change;
    const had = change.before.split("\n");
    const before = change.before.replace(/.+/g, (id) => nameOf(id, change));
    // A document that takes the place of one of the same name would otherwise look unchanged.
    const after = change.after.replace(/.+/g, (id) => {
      const name = nameOf(id, change);
      return !had.includes(id) && before.split("\n").includes(name) ? `${name} (another copy)` : name;
    });
    return { ...change, before, after };
  });
}
