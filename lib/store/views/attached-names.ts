import type { FieldChange } from "@/lib/workflow/diff";
import type { Workflow } from "@/lib/workflow/schema";
import { setupOf } from "../agents";
import type { Queries } from "../database";

/** Puts names in place of the ids of documents and tools. An export holds no names, so there the holder stands in. */
export async function withAttachedNames(
  db: Queries,
  { agentId, workflow }: { agentId: string; workflow: Workflow },
  changes: FieldChange[],
): Promise<FieldChange[]> {
  const attaches = ({ field }: FieldChange): boolean => field === "Documents" || field === "Tools";
  if (!changes.some(attaches)) return changes;
  const { tools } = await setupOf(db, agentId);
  const names = new Map(tools.flatMap(({ ids, name }) => ids.map((id) => [id, name])));

  function nameOf(id: string, field: string): string {
    const holder = workflow.nodes.find(
      ({ data }) => data.document_uuids?.includes(id) || data.tool_uuids?.includes(id),
    );
    const kind = field === "Tools" ? "tool" : "document";
    return names.get(id) ?? `The ${kind} ${holder ? `that ${holder.data.name} uses ` : ""}(${id.slice(0, 8)})`;
  }
  return changes.map((change) => {
    const named = (ids: string): string => ids.replace(/.+/g, (id) => nameOf(id, change.field));
    return attaches(change) ? { ...change, before: named(change.before), after: named(change.after) } : change;
  });
}
