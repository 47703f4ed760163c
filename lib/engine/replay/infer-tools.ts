import type { Call, FunctionCall } from "@/lib/engine/calls/call";
import { argumentsOf, END_CALL_RESULT, wasUnavailable } from "@/lib/engine/calls/results";
import { LOOKUP_FUNCTION, soundsLikeLookup } from "@/lib/engine/workflow/function-names";
import { findNode } from "@/lib/engine/workflow/graph";
import type { Tool, ToolParameter } from "@/lib/engine/workflow/tools";
import type { Agent } from "./agent";

/** The ids on a node that the agent's tool list does not explain. */
export function unknownToolIds({ workflow, tools }: Pick<Agent, "workflow" | "tools">, node: string): string[] {
  const carried = findNode(workflow, node)?.data.tool_uuids ?? [];
  return carried.filter((id) => !tools.some((tool) => tool.ids.includes(id)));
}

/**
 * An export has tool ids but no definitions. Without them neither version could call a tool, and a patch that drops
 * a booking would look safe, so each function that the calls used is rebuilt from its arguments.
 */
export function withInferredTools<Given extends Pick<Agent, "workflow" | "tools">>(agent: Given, calls: Call[]): Given {
  const known = new Set([LOOKUP_FUNCTION, ...agent.tools.map((tool) => tool.name)]);
  const uses = new Map<string, { ids: string[]; calls: FunctionCall[] }>();
  for (const step of calls.flatMap((call) => call.turns.flatMap((turn) => turn.steps))) {
    for (const call of step.calls) {
      if (call.transition || known.has(call.name) || wasUnavailable(call)) continue;
      const ids = unknownToolIds(agent, step.node);
      if (ids.length === 0) continue;
      const use = uses.get(call.name) ?? { ids, calls: [] };
      // Its id is one of those that every node that called it carries.
      use.ids = use.ids.filter((id) => ids.includes(id));
      use.calls.push(call);
      uses.set(call.name, use);
    }
  }
  const inferred = [...uses].flatMap(([name, { ids, calls }]): Tool[] => {
    const description = `Execute ${name} tool`;
    const tool = { ids, kind: kindOf(name, calls), name, description, parameters: parametersOf(calls), message: null };
    return ids.length > 0 ? [tool] : [];
  });
  return { ...agent, tools: [...agent.tools, ...inferred] };
}

function kindOf(name: string, calls: FunctionCall[]): Tool["kind"] {
  if (calls.some((call) => call.result === END_CALL_RESULT)) return "end_call";
  if (calls.some((call) => call.result.startsWith('{"status": "transfer_'))) return "transfer";
  return soundsLikeLookup(name) ? "lookup" : "action";
}

function parametersOf(calls: FunctionCall[]): ToolParameter[] {
  const given = calls.map(argumentsOf);
  return [...new Map(given.flatMap(Object.entries))].map(([name, value]) => ({
    name,
    type: Array.isArray(value) ? "array" : typeof (value ?? ""),
    description: name.replaceAll("_", " "),
    required: given.every((input) => name in input),
  }));
}
