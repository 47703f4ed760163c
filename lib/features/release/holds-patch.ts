import { assertNever } from "@/lib/base/invariant";
import { textsFor } from "@/lib/engine/workflow/apply-patch";
import { findNode } from "@/lib/engine/workflow/graph";
import type { Patch, Rewrite } from "@/lib/engine/workflow/patch";
import type { Workflow } from "@/lib/engine/workflow/schema";

/** Whether what the patch wrote is still there. */
export function holdsPatch(workflow: Workflow, patch: Patch): boolean {
  const data = findNode(workflow, patch.node)?.data;
  switch (patch.operator) {
    case "append_constraint":
      return Boolean(data?.prompt?.includes(patch.text));
    case "add_tool_requirement":
      return (
        Boolean(data?.prompt?.includes(patch.text)) &&
        patch.tools.every((id) => data?.tool_uuids?.includes(id)) &&
        patch.documents.every((id) => data?.document_uuids?.includes(id)) &&
        (data?.document_uuids?.length ?? 0) >= patch.awaitsUpload.length
      );
    case "rewrite_instruction":
      return [patch, ...(patch.elsewhere ?? [])].every((rewrite) => holdsRewrite(workflow, rewrite));
    case "change_transition":
      return workflow.edges.some(({ id, data }) => id === patch.edge && data.condition === patch.condition);
    default:
      return assertNever(patch);
  }
}

function holdsRewrite(workflow: Workflow, rewrite: Rewrite): boolean {
  const { before, after } = rewrite;
  const node = findNode(workflow, rewrite.node);
  if (!node) return false;
  const text = textsFor(node, rewrite)
    .map(([, each]) => each)
    .join("\n");
  return text.includes(after) && (after.includes(before) || !text.includes(before));
}

/** The ids of the nodes, or of the edge, that the patch edits. */
export function placesOf(patch: Patch): string[] {
  if (patch.operator === "change_transition") return [patch.edge];
  const elsewhere = patch.operator === "rewrite_instruction" ? (patch.elsewhere ?? []) : [];
  return [patch, ...elsewhere].map(({ node }) => node);
}
