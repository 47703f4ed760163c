import { isDeepStrictEqual } from "node:util";
import { newRecordings } from "@/lib/engine/replay/recorded-audio";
import { findNode, nodeName, speaks } from "@/lib/engine/workflow/graph";
import type { Workflow, WorkflowEdge, WorkflowNode } from "@/lib/engine/workflow/schema";
import { topicWords } from "@/lib/engine/workflow/topic-fit";
import { withLiveIds } from "./live-ids";
import { newValues, routesSpokenOf } from "./prompt-changes";

/** A change that passing turns do not vouch for. A person can accept it by its `name`. `does` follows "It". */
export type RiskyChange = { name: string; does: string } & (
  | { kind: "node_removed"; node: string }
  // The edge is as the live version has it, if it does.
  | { kind: "route_removed" | "route_changed"; edge: WorkflowEdge }
  | { kind: "tool_removed"; node: string; tools: string[] }
  | { kind: "value"; value: string; sentence: string }
  | { kind: "extraction"; node: string }
  | { kind: "setting" }
);

/** What replay covers, and what only the editor cares about. */
const ACCOUNTED_FOR = [
  "name",
  "prompt",
  "greeting",
  "add_global_prompt",
  "document_uuids",
  "tool_uuids",
  "invalid",
  "validationMessage",
];

/** The editor writes a field that is not set in several ways. */
const orUnset = (value: unknown): unknown => (value === "" || isDeepStrictEqual(value, []) ? null : (value ?? null));

export function routeName(workflow: Workflow, { source, target }: WorkflowEdge): string {
  return `${nodeName(workflow, source)} to ${nodeName(workflow, target)}`;
}

export function isAmong(names: string[], name: string): boolean {
  return names.some((each) => each.trim().toLowerCase() === name.trim().toLowerCase());
}

export function riskyChanges(live: Workflow, edited: Workflow): RiskyChange[] {
  const candidate = withLiveIds(live, edited);
  const remains = (id: string): boolean => findNode(candidate, id) !== undefined;
  const spokenOf = routesSpokenOf(live, candidate);
  const removedNodes = live.nodes.filter(({ id }) => !remains(id));
  // The routes of a node that is removed go with it.
  const removedRoutes = live.edges.filter(
    ({ id, source, target }) => remains(source) && remains(target) && !candidate.edges.some((edge) => edge.id === id),
  );
  return [
    ...removedNodes.map(({ id }): RiskyChange => {
      const name = nodeName(live, id);
      return { kind: "node_removed", node: id, name, does: `removes the node "${name}"` };
    }),
    ...removedRoutes.map((edge): RiskyChange => {
      const name = routeName(live, edge);
      return { kind: "route_removed", edge, name, does: `removes the route "${name}"` };
    }),
    ...candidate.edges.flatMap((edge) => routeChange(live, candidate, edge, spokenOf.includes(edge))),
    ...newValues(live, candidate),
    ...newRecordings(live, candidate).map((id): RiskyChange => {
      const name = `Recording ${id}`;
      return { kind: "setting", name, does: `adds "${name}", whose audio replay cannot hear` };
    }),
    ...candidate.nodes.flatMap((node) => nodeChanges(findNode(live, node.id), node, nodeName(candidate, node.id))),
  ];
}

/** Where a condition lists several cases, a call that takes the route shows only one of them. */
function casesLost(before: string, after: string): string[] {
  const cases = before.split(/,|;| or /).map((each) => each.trim().replace(/\.$/, ""));
  const kept = topicWords(after);
  const isLost = (each: string): boolean => {
    const words = [...topicWords(each)];
    return 2 * words.filter((word) => kept.has(word)).length < words.length;
  };
  return cases.length > 1 ? cases.filter(isLost) : [];
}

function routeChange(live: Workflow, candidate: Workflow, edge: WorkflowEdge, isSpokenOf: boolean): RiskyChange[] {
  const before = live.edges.find(({ id }) => id === edge.id);
  const gist = ({ data }: WorkflowEdge): string =>
    JSON.stringify([data.label, data.condition, data.transition_speech || ""]);
  const isSame = before && gist(before) === gist(edge);
  if (isSame && !isSpokenOf) return [];
  const name = routeName(candidate, edge);
  const [lost] = before ? casesLost(before.data.condition, edge.data.condition) : [];
  if (lost) return [{ kind: "setting", name, does: `takes "${lost}" out of the route "${name}"` }];
  const verb = isSame ? "has new words in a prompt about" : before ? "changes" : "adds";
  const does = `${verb} the route "${name}", which no replay took`;
  return [{ kind: "route_changed", edge: before ?? edge, name, does }];
}

function nodeChanges(before: WorkflowNode | undefined, after: WorkflowNode, node: string): RiskyChange[] {
  const setting = (name: string, verb: string): RiskyChange => ({
    kind: "setting",
    name,
    does: `${verb} "${name}", which replay cannot test`,
  });
  if (!before) return speaks(after) || after.type === "globalNode" ? [] : [setting(node, "adds")];
  const fields = Object.keys({ ...before.data, ...after.data }).filter(
    (key) => !ACCOUNTED_FOR.includes(key) && !isDeepStrictEqual(orUnset(before.data[key]), orUnset(after.data[key])),
  );
  const tools = before.data.tool_uuids?.filter((id) => !after.data.tool_uuids?.includes(id)) ?? [];
  const changed = `${node} (${fields.join(", ")})`;
  const extraction = {
    kind: "extraction" as const,
    node: after.id,
    name: changed,
    does: `changes "${changed}", and no good call's extraction was replayed`,
  };
  const name = `Tools of ${node}`;
  const does = `takes away a tool that no recorded call shows in use ("${name}")`;
  return [
    ...(fields.length > 0 ? [fields.join() === "extraction_prompt" ? extraction : setting(changed, "changes")] : []),
    ...(tools.length > 0 ? [{ kind: "tool_removed" as const, node: after.id, tools, name, does }] : []),
  ];
}
