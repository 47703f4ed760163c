import { nodeCalled } from "@/lib/base/wording";
import { extractionPromptOf } from "./extraction";
import { findNode, nodeOf, theNode } from "./graph";
import type { Addition, Edit, Patch, Rewrite, Route } from "./patch";
import { editsOf } from "./patch";
import type { Workflow, WorkflowNode } from "./schema";

type NodeData = Partial<WorkflowNode["data"]>;

/** What an edit works on is not there, because another change came first. */
export class PatchConflictError extends Error {
  override readonly name = "PatchConflictError";
}

/** A new workflow in which only what the operator owns differs. A document that awaits upload is not attached. */
export function applyPatch(workflow: Workflow, patch: Patch): Workflow {
  const edited = editsOf(patch).reduce(applyEdit, workflow);
  if (patch.operator !== "add_tool_requirement") return edited;
  const { data } = nodeOf(edited, patch.node);
  return withNodeData(edited, patch.node, {
    ...(patch.documents.length > 0 && { document_uuids: union(data.document_uuids, patch.documents) }),
    ...(patch.tools.length > 0 && { tool_uuids: union(data.tool_uuids, patch.tools) }),
  });
}

function applyEdit(workflow: Workflow, edit: Edit): Workflow {
  const node = findNode(workflow, edit.node);
  if (!node) throw new PatchConflictError("The node that it edits is gone.");
  if ("edge" in edit) return edit.adds ? withNewEdge(workflow, edit, edit.adds) : withCondition(workflow, edit);
  return withNodeData(workflow, node.id, "after" in edit ? rewritten(node, edit) : added(node, edit));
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
  const node = theNode(workflow, patch.node);
  return `Upload ${files.join(", ")} to Dograh and attach it to ${node} before publishing. The patch does not work without it.`;
}

/** The texts in which a rewrite's passage may stand, by field. */
function textsFor(node: WorkflowNode, { field }: Rewrite): [field: string, text: string][] {
  const { prompt, greeting } = node.data;
  return field
    ? [[field, extractionPromptOf(node)]]
    : [
        ["prompt", prompt ?? ""],
        ["greeting", greeting ?? ""],
      ];
}

function rewritten(node: WorkflowNode, rewrite: Rewrite): NodeData {
  const { before, after } = rewrite;
  const [field, text = ""] = textsFor(node, rewrite).find(([, each]) => each.includes(before)) ?? [];
  if (!field)
    throw new PatchConflictError(`The passage to replace is not in the prompt of ${nodeCalled(node.data.name)}.`);
  if (!before) return { [field]: text.includes(after) ? text : `${text} ${after}`.trimStart() };
  // A function, since "$&" and the like mean something in a replacement string.
  return { [field]: text.replace(before, () => after) };
}

function added(node: WorkflowNode, { text, replaces }: Addition): NodeData {
  if (replaces) return rewritten(node, { node: node.id, before: replaces, after: text });
  const { prompt } = node.data;
  return { prompt: prompt?.includes(text) ? prompt : `${prompt}\n\n${text}` };
}

function withCondition(workflow: Workflow, { edge: id, condition, was }: Route): Workflow {
  const changed = workflow.edges.find((edge) => edge.id === id);
  if (!changed || ![was ?? changed.data.condition, condition].includes(changed.data.condition))
    throw new PatchConflictError("The route that it edits has changed.");
  const edges = workflow.edges.map((edge) =>
    edge === changed ? { ...edge, data: { ...edge.data, condition } } : edge,
  );
  return { ...workflow, edges };
}

function withNewEdge(workflow: Workflow, route: Route, { target, label }: NonNullable<Route["adds"]>): Workflow {
  const { node: source, edge: id, condition } = route;
  const edge = { id, source, target, data: { label, condition } };
  const twin = workflow.edges.find((each) => each.id === id);
  if (twin?.source === source && twin.target === target && twin.data.condition === condition) return workflow;
  if (twin || !findNode(workflow, target)) throw new PatchConflictError("The route that it adds no longer fits.");
  // Dograh's editor shows an edge's label only when it is of the editor's own type.
  return { ...workflow, edges: [...workflow.edges, { ...edge, type: "custom", animated: true }] };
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

/** All the text of the place that an edit works on. Empty where that place is not there. */
export function textAt(workflow: Workflow, edit: Edit): string {
  if ("edge" in edit) return workflow.edges.find(({ id }) => id === edit.edge)?.data.condition ?? "";
  const node = findNode(workflow, edit.node);
  if (!node) return "";
  return "text" in edit
    ? (node.data.prompt ?? "")
    : textsFor(node, edit)
        .map(([, text]) => text)
        .join("\n");
}
