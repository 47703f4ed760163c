import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import type { Call } from "@/lib/engine/calls/call";
import { type FunctionCall, type Turn, toolCallsOf } from "@/lib/engine/calls/call";
import { wasUnavailable } from "@/lib/engine/calls/results";
import { isNamedAfter } from "@/lib/engine/knowledge/for-callers/copy-name";
import type { Agent } from "@/lib/engine/replay/agent";
import { LOOKUP_FUNCTION, soundsLikeLookup } from "@/lib/engine/workflow/function-names";
import { nodeOf } from "@/lib/engine/workflow/graph";
import { toolsOn } from "@/lib/engine/workflow/tools";

/** Fields that every result has, whose numbers say nothing about the caller's question. */
const ENVELOPE_FIELDS = ["status_code", "similarity", "chunk_index", "total_results", "query", "filename"];
const FETCHES_NOTHING = /calculat|^think/;

export function isLookup({ tools }: Agent, name: string): boolean {
  const tool = tools.find((each) => each.name === name);
  return name === LOOKUP_FUNCTION || (tool ? tool.kind === "lookup" : soundsLikeLookup(name));
}

export function lookupsRunIn(agent: Agent, turn: Turn): FunctionCall[] {
  return toolCallsOf(turn).filter((call) => isLookup(agent, call.name) && !wasUnavailable(call));
}

export function lookupsOfferedOn({ workflow, tools }: Agent, id: string): string[] {
  const node = nodeOf(workflow, id);
  const lookups = toolsOn(node, tools).filter((tool) => tool.kind === "lookup" && !FETCHES_NOTHING.test(tool.name));
  return [...(node.data.document_uuids?.length ? [LOOKUP_FUNCTION] : []), ...lookups.map((tool) => tool.name)];
}

/** What a result tells the model, one field a line. */
export function resultText(call: FunctionCall): string {
  const leaves = (value: unknown): string[] =>
    typeof value === "object" && value !== null
      ? Object.entries(value).flatMap(([key, child]) => (ENVELOPE_FIELDS.includes(key) ? [] : leaves(child)))
      : [String(value)];
  return leaves(jsonOrUndefined(call.result) ?? call.result).join("\n");
}

/** The files that a document lookup drew on. */
export function filesIn(call: FunctionCall): string[] {
  return [...new Set([...call.result.matchAll(/"filename": "([^"]+)"/g)].flatMap((match) => match[1] ?? []))];
}

export function filesFoundIn(agent: Agent, calls: Call[]): string[] {
  const lookups = calls.flatMap(({ turns }) => turns.flatMap((turn) => lookupsRunIn(agent, turn)));
  return [...new Set(lookups.flatMap(filesIn))];
}

/** Whether this document of the knowledge is missing from a node's own in Dograh. Undefined where they are not known. */
export function nodeLacks({ workflow, knowledge, library }: Agent, id: string, document: string): boolean | undefined {
  const own = library?.documents?.filter((each) => nodeOf(workflow, id).data.document_uuids?.includes(each.id));
  const version = knowledge.documents.find(({ name }) => name === document)?.version;
  return own && version !== undefined
    ? !own.some(({ name, hash }) => isNamedAfter(name, document) || hash.startsWith(version))
    : undefined;
}
