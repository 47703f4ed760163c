import { capitalized } from "@/lib/base/wording";
import { edgeFunctionName, LOOKUP_FUNCTION } from "./function-names";
import { edgesFrom, isEndNode, isUnknown, promptNodesOf, reachableFrom, speaks, startNodeOf, theNode } from "./graph";
import type { Workflow, WorkflowNode } from "./schema";
import { type Tool, toolsOn } from "./tools";

/** A gap that Dograh publishes without a word, or a node that Regraft does not know. */
export type WorkflowWarning = {
  kind: "unreachable" | "no_way_out" | "missing_tool" | "unknown_type";
  node: string;
  message: string;
};

const NAME = String.raw`[*\x60"']*([a-z][a-z\d]*(?:_[a-z\d]+)+)[*\x60"']*`;
const NAMED_AS_TOOL = new RegExp(
  String.raw`\b(?:call|calling|use|using|invoke|run|tool|function)(?: the)?(?: HTTP)?(?: tool| function)?(?: \(e\.g\.)? ${NAME}|(?<![\w*\x60"'])${NAME}(?: tool| function| is attached|\(\))`,
  "gi",
);
const FORBIDDEN = /\b(?:never|not|don't) $/i;

export function workflowWarnings(workflow: Workflow, tools: Tool[]): WorkflowWarning[] {
  const reachable = reachableFrom(workflow, startNodeOf(workflow).id);
  return workflow.nodes.flatMap((node): WorkflowWarning[] => {
    const warn = (kind: WorkflowWarning["kind"], text: string): WorkflowWarning => ({
      kind,
      node: node.id,
      message: `${capitalized(theNode(workflow, node.id))} ${text}`,
    });
    if (isUnknown(node)) {
      const effect = reachable.has(node.id)
        ? "Calls pass through it, and replay may not play it as Dograh does"
        : "No call passes through it";
      return [
        warn("unknown_type", `has the type "${node.type}", which Regraft does not know and keeps as it is. ${effect}.`),
      ];
    }
    if (!speaks(node)) return [];
    if (!reachable.has(node.id)) return [warn("unreachable", "cannot be reached from the start node.")];
    return [
      ...(hasWayOut(workflow, node, tools)
        ? []
        : [warn("no_way_out", "has no way out: no edge leaves it, and no tool ends the call.")]),
      ...missingTools(workflow, node, tools).map(({ names, holder }) => {
        const prompt = holder === node ? "its prompt" : "the global prompt";
        return warn("missing_tool", `lacks ${names.join(", ")}, which ${prompt} tells it to call.`);
      }),
    ];
  });
}

/** A tool whose definition was not given could be any tool. */
function hasUnknownTool(node: WorkflowNode, tools: Tool[]): boolean {
  return (node.data.tool_uuids ?? []).some((id) => !tools.some(({ ids }) => ids.includes(id)));
}

function hasWayOut(workflow: Workflow, node: WorkflowNode, tools: Tool[]): boolean {
  return (
    isEndNode(workflow, node.id) ||
    edgesFrom(workflow, node.id).some(({ target }) => target !== node.id) ||
    hasUnknownTool(node, tools) ||
    toolsOn(node, tools).some(({ kind }) => kind === "end_call" || kind === "transfer")
  );
}

function missingTools(
  workflow: Workflow,
  node: WorkflowNode,
  tools: Tool[],
): { names: string[]; holder: WorkflowNode }[] {
  const offered = new Set([
    ...(node.data.document_uuids?.length ? [LOOKUP_FUNCTION] : []),
    ...toolsOn(node, tools).map(({ name }) => name),
    ...edgesFrom(workflow, node.id).map(edgeFunctionName),
  ]);
  const isLacking = (name: string): boolean =>
    !offered.has(name) && (name === LOOKUP_FUNCTION || !hasUnknownTool(node, tools));
  // An end node only says goodbye, whatever the global prompt asks of the others.
  const holders = isEndNode(workflow, node.id) ? [node] : promptNodesOf(workflow, node.id);
  return holders
    .map((holder) => ({ holder, names: toolsNamedIn(holder.data.prompt ?? "").filter(isLacking) }))
    .filter(({ names }) => names.length > 0);
}

function toolsNamedIn(prompt: string): string[] {
  const named = [...prompt.matchAll(NAMED_AS_TOOL)].filter(
    ({ index }) => !FORBIDDEN.test(prompt.slice(Math.max(index - 7, 0), index)),
  );
  return [...new Set(named.map((match) => (match[1] ?? match[2] ?? "").toLowerCase()))];
}
