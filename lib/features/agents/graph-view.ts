import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Queries } from "@/lib/store/database";
import { findVersion } from "@/lib/store/queries/versions";

/** A node's other fields can hold keys, which no page needs. */
function drawable({ nodes, edges }: Workflow): Workflow {
  return {
    nodes: nodes.map(
      ({ id, type, position, data: { name, prompt, tool_uuids, document_uuids, add_global_prompt } }) => ({
        id,
        type,
        position,
        data: { name, prompt, tool_uuids, document_uuids, add_global_prompt },
      }),
    ),
    edges: edges.map(({ id, source, target, data: { label, condition } }) => ({
      id,
      source,
      target,
      data: { label, condition },
    })),
  };
}

/** It can be large and never changes, so a page asks for it apart, and once. */
export async function graphView(
  db: Queries,
  { agentId, version }: { agentId: string; version: number },
): Promise<Workflow | null> {
  const found = await findVersion(db, { agentId, number: version });
  return found && drawable(found.workflow);
}
