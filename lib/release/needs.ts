import type { Dograh } from "@/lib/dograh/connect";
import { idsOn } from "@/lib/dograh/library";
import { unmetNeeds } from "@/lib/dograh/publish/unmet-needs";
import type { Candidate } from "@/lib/propose/candidate";
import type { Queries } from "@/lib/store/database";
import { fromJson } from "@/lib/store/json";
import { findNode } from "@/lib/workflow/graph";
import type { Workflow, WorkflowNode } from "@/lib/workflow/schema";

type Change = { live: Workflow; workflow: Workflow; candidateId?: string };

/**
 * The tools and documents that Dograh lacks, of those that a release attaches or that its patch tells a node to use.
 * One that the live version lacks as well, elsewhere, is no reason to hold a fix or a rollback up.
 */
export async function needsOf(db: Queries, dograh: Dograh, { live, workflow, candidateId }: Change): Promise<string[]> {
  const row = candidateId
    ? await db.candidate.findUnique({ where: { id: candidateId }, select: { body: true } })
    : null;
  const patch = fromJson<Candidate>(row?.body ?? null)?.patch;
  const nodes = workflow.nodes.map((node): WorkflowNode => {
    const before = findNode(live, node.id);
    if (!before || (patch?.operator === "add_tool_requirement" && patch.node === node.id)) return node;
    const added = (field: "tool_uuids" | "document_uuids"): string[] =>
      idsOn(node, field).filter((id) => !idsOn(before, field).includes(id));
    return {
      ...node,
      data: { ...node.data, tool_uuids: added("tool_uuids"), document_uuids: added("document_uuids") },
    };
  });
  return unmetNeeds(dograh, { ...workflow, nodes });
}
