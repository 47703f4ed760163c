import type { Dograh } from "@/lib/dograh/connect";
import { idsOn } from "@/lib/dograh/library";
import { type Lack, lacksOf } from "@/lib/dograh/publish/unmet-needs";
import { findNode } from "@/lib/engine/workflow/graph";
import type { Workflow, WorkflowNode } from "@/lib/engine/workflow/schema";
import type { Queries } from "@/lib/store/database";
import { stored } from "@/lib/store/stored/stored";

type Change = { live: Workflow; workflow: Workflow; candidateIds: string[] };

/**
 * The tools and documents that Dograh lacks, of those that a release attaches or that its patch tells a node to use.
 * One that the live version lacks as well, elsewhere, is no reason to hold a fix or a rollback up.
 */
export async function needsOf(db: Queries, dograh: Dograh, { live, workflow, candidateIds }: Change): Promise<Lack[]> {
  const rows = await db.candidate.findMany({ where: { id: { in: candidateIds }, operator: "add_tool_requirement" } });
  const told = rows.map(({ body }) => stored("candidate", body).patch.node);
  const nodes = workflow.nodes.map((node): WorkflowNode => {
    const before = findNode(live, node.id);
    if (!before || told.includes(node.id)) return node;
    const added = (field: "tool_uuids" | "document_uuids"): string[] =>
      idsOn(node, field).filter((id) => !idsOn(before, field).includes(id));
    return {
      ...node,
      data: { ...node.data, tool_uuids: added("tool_uuids"), document_uuids: added("document_uuids") },
    };
  });
  return lacksOf(dograh, { ...workflow, nodes });
}

/** An old version without what Dograh lacks. A document that is gone was likely replaced, so its node keeps today's. */
export function withoutLacks({ live, workflow }: Change, lacks: Lack[]): Workflow {
  const isThere = (id: string): boolean => !lacks.some((lack) => lack.id === id);
  const nodes = workflow.nodes.map((node): WorkflowNode => {
    const [tools, documents] = [idsOn(node, "tool_uuids"), idsOn(node, "document_uuids")];
    const todays = findNode(live, node.id)?.data.document_uuids ?? [];
    const data = { ...node.data };
    if (!tools.every(isThere)) data.tool_uuids = tools.filter(isThere);
    if (!documents.every(isThere)) data.document_uuids = [...new Set([...documents.filter(isThere), ...todays])];
    return { ...node, data };
  });
  return { ...workflow, nodes };
}
