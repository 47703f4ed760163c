import { extractionPromptOf } from "./extraction";
import { nodeName } from "./graph";
import type { Workflow } from "./schema";

export type FieldChange = {
  kind: "node" | "edge";
  id: string;
  title: string;
  field: string;
  before: string;
  after: string;
};

export const EXTRACTION_PROMPT = "Extraction Prompt";

type Item = Pick<FieldChange, "kind" | "id" | "title"> & { fields: Record<string, string> };

/** What differs in the fields that steer a conversation, or what is extracted from it. Canvas positions and integrations are left out. */
export function diffWorkflows(before: Workflow, after: Workflow): FieldChange[] {
  const [old, next] = [itemsOf(before), itemsOf(after)];
  return [...new Map([...old, ...next])].flatMap(([key, { fields, ...item }]) =>
    Object.keys(fields)
      .map((field) => ({
        ...item,
        field,
        before: old.get(key)?.fields[field] ?? "",
        after: next.get(key)?.fields[field] ?? "",
      }))
      .filter((change) => change.before !== change.after),
  );
}

function itemsOf(workflow: Workflow): Map<string, Item> {
  const nodes = workflow.nodes.map((node): Item => {
    const { id, type, data } = node;
    const fields = {
      Type: type,
      Prompt: data.prompt ?? "",
      Greeting: data.greeting ?? "",
      [EXTRACTION_PROMPT]: extractionPromptOf(node),
      "Global prompt": data.add_global_prompt === false ? "left out" : "added",
      Documents: (data.document_uuids ?? []).join("\n"),
      Tools: (data.tool_uuids ?? []).join("\n"),
    };
    return { kind: "node", id, title: nodeName(workflow, id), fields };
  });
  const edges = workflow.edges.map(({ id, source, target, data }): Item => {
    const fields = {
      Route: `${source} → ${target}`,
      "Condition Label": data.label,
      Condition: data.condition,
      "Transition Speech": data.transition_speech ?? "",
    };
    return { kind: "edge", id, title: `${nodeName(workflow, source)} → ${nodeName(workflow, target)}`, fields };
  });
  return new Map([...nodes, ...edges].map((item) => [`${item.kind} ${item.id}`, item]));
}
