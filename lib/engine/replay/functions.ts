import type { ChatFunction } from "@/lib/engine/models/chat-model";
import { edgeFunctionName, LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import { edgesFrom, findNode } from "@/lib/engine/workflow/graph";
import type { WorkflowEdge } from "@/lib/engine/workflow/schema";
import { stringParameter, type Tool, type ToolParameter, toolsOn } from "@/lib/engine/workflow/tools";
import type { Agent } from "./agent";

export type NodeFunction = { offered: ChatFunction } & (
  | { kind: "documents"; ids: string[] }
  | { kind: "tool"; tool: Tool }
  | { kind: "edge"; edge: WorkflowEdge }
);

// Dograh's own wording, which the model must see unchanged.
const lookupDescription = (documents: number): string =>
  "Retrieve relevant information from specific documents in the knowledge base. Use this tool when you need to look " +
  "up facts, policies, procedures, or any information that might be stored in the available documents. The search " +
  `will only look in the documents associated with this conversation step (${documents} document(s) available).`;

const QUERY = stringParameter(
  "query",
  "The search query to find relevant information. Be specific and use natural language. " +
    "Example: 'What is the refund policy for canceled orders?'",
);

const TYPE_EXTRAS: Record<string, object> = { object: { additionalProperties: true }, array: { items: {} } };

/** A node's functions in Dograh's order: the lookup, its tools, its edges. */
export function functionsOn({ workflow, tools }: Agent, id: string): NodeFunction[] {
  const node = findNode(workflow, id);
  if (!node || node.type === "endCall") return [];
  const ids = node.data.document_uuids ?? [];
  const lookup: NodeFunction = {
    kind: "documents",
    ids,
    offered: offer(LOOKUP_FUNCTION, lookupDescription(ids.length), [QUERY]),
  };
  return [
    ...(ids.length > 0 ? [lookup] : []),
    ...toolsOn(node, tools).map(
      (tool): NodeFunction => ({ kind: "tool", tool, offered: offer(tool.name, tool.description, tool.parameters) }),
    ),
    ...edgesFrom(workflow, id).map(
      (edge): NodeFunction => ({ kind: "edge", edge, offered: offer(edgeFunctionName(edge), edge.data.condition, []) }),
    ),
  ];
}

function offer(name: string, description: string, parameters: ToolParameter[]): ChatFunction {
  const properties = Object.fromEntries(
    parameters.map(({ name, type, description }) => [name, { type, description, ...TYPE_EXTRAS[type] }]),
  );
  const required = parameters.filter((parameter) => parameter.required).map((parameter) => parameter.name);
  return { type: "function", function: { name, description, parameters: { type: "object", properties, required } } };
}
