import { assertNever } from "@/lib/base/invariant";
import { extractionPromptOf } from "./extraction";
import { edgeOf, nodeName, nodeOf } from "./graph";
import type { Patch, Rewrite } from "./patch";
import type { Workflow, WorkflowNode } from "./schema";

type NodeData = Partial<WorkflowNode["data"]>;

/** The passage that a rewrite replaces is not there, because another edit changed it first. */
export class PatchConflictError extends Error {
  override readonly name = "PatchConflictError";
}

/** A new workflow in which only what the operator owns differs. A document that awaits upload is not attached. */
export function applyPatch(workflow: Workflow, patch: Patch): Workflow {
  const { data } = nodeOf(workflow, patch.node);
  switch (patch.operator) {
    case "append_constraint":
      return withNodeData(workflow, patch.node, { prompt: appended(data.prompt, patch.text) });
    case "add_tool_requirement":
      return withNodeData(workflow, patch.node, {
        prompt: appended(data.prompt, patch.text),
        ...(patch.documents.length > 0 && { document_uuids: union(data.document_uuids, patch.documents) }),
        ...(patch.tools.length > 0 && { tool_uuids: union(data.tool_uuids, patch.tools) }),
      });
    case "rewrite_instruction":
      return [patch, ...(patch.elsewhere ?? [])].reduce(rewritten, workflow);
    case "change_transition": {
      const changed = edgeOf(workflow, patch.edge);
      const edges = workflow.edges.map((edge) =>
        edge === changed ? { ...edge, data: { ...edge.data, condition: patch.condition } } : edge,
      );
      return { ...workflow, edges };
    }
    default:
      return assertNever(patch);
  }
}

/** Knowledge files to upload to Dograh before the patch can be released. */
export function awaitedUploads(patch: Patch): string[] {
  return patch.operator === "add_tool_requirement" ? patch.awaitsUpload : [];
}

export function withUploadedDocuments(patch: Patch, documentIds: string[]): Patch {
  if (patch.operator !== "add_tool_requirement") return patch;
  return { ...patch, documents: union(patch.documents, documentIds), awaitsUpload: [] };
}

export function uploadNotice(workflow: Workflow, patch: Patch): string | null {
  const files = awaitedUploads(patch);
  if (files.length === 0) return null;
  const node = nodeName(workflow, patch.node);
  return `Upload ${files.join(", ")} to Dograh and attach it to the node ${node} before publishing. The fix does not work without it.`;
}

/** The texts in which a rewrite's passage may stand, by field. */
export function textsFor(node: WorkflowNode, { field }: Rewrite): [field: string, text: string][] {
  const { prompt, greeting } = node.data;
  return field
    ? [[field, extractionPromptOf(node)]]
    : [
        ["prompt", prompt ?? ""],
        ["greeting", greeting ?? ""],
      ];
}

function rewritten(workflow: Workflow, rewrite: Rewrite): Workflow {
  const { node, before, after } = rewrite;
  const [field, text = ""] = textsFor(nodeOf(workflow, node), rewrite).find(([, each]) => each.includes(before)) ?? [];
  if (!field) throw new PatchConflictError(`The passage is not in the prompt of ${nodeName(workflow, node)}.`);
  // A function, since "$&" and the like mean something in a replacement string.
  return withNodeData(workflow, node, {
    [field]: before ? text.replace(before, () => after) : `${text} ${after}`.trimStart(),
  });
}

function appended(prompt: string | null | undefined, text: string): string {
  return prompt?.includes(text) ? prompt : `${prompt}\n\n${text}`;
}

function union(present: string[] | null | undefined, added: string[]): string[] {
  return [...new Set([...(present ?? []), ...added])];
}

function withNodeData(workflow: Workflow, id: string, data: NodeData): Workflow {
  const nodes = workflow.nodes.map((node) => (node.id === id ? { ...node, data: { ...node.data, ...data } } : node));
  const summaries = workflow.node_summaries;
  if (typeof summaries !== "object" || summaries === null) return { ...workflow, nodes };
  // Dograh's QA never refreshes a summary, so that of a changed node has to go.
  const kept = Object.entries(summaries).filter(([summarised]) => summarised !== id);
  return { ...workflow, nodes, node_summaries: Object.fromEntries(kept) };
}
