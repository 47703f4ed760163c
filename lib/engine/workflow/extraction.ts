import type { Workflow, WorkflowNode } from "./schema";
export type Variable = NonNullable<WorkflowNode["data"]["extraction_variables"]>[number];

/** What Dograh extracts when a call leaves the node, or ends on it. */
export function variablesOf({ data }: WorkflowNode): Variable[] {
  return (data.extraction_enabled && data.extraction_variables) || [];
}

export function nodesExtracting({ nodes }: Workflow, variable: string): WorkflowNode[] {
  return nodes.filter((node) => variablesOf(node).some(({ name }) => name.toLowerCase() === variable.toLowerCase()));
}

export const hintOf = ({ prompt }: Variable): string | null => (typeof prompt === "string" ? prompt : null);

export function extractionPromptOf({ data }: WorkflowNode): string {
  return typeof data.extraction_prompt === "string" ? data.extraction_prompt : "";
}
