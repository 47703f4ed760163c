import { isDeepStrictEqual } from "node:util";
import { pathOf, toolCallsOf } from "@/lib/engine/calls/call";
import type { Agent } from "@/lib/engine/replay/agent";
import { findNode, nodeName, speaks } from "@/lib/engine/workflow/graph";
import type { WorkflowNode } from "@/lib/engine/workflow/schema";
import { toolsOn } from "@/lib/engine/workflow/tools";
import type { Entry } from "./plan";
import type { Ruling, Trial } from "./trial";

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

export function reachedNodes({ guards, failing }: Entry, { patched }: Trial): Set<string> {
  const tries = [...guards, ...failing].flatMap(({ subject }) => patched.seen(subject));
  return new Set(tries.flatMap(({ turn }) => (turn ? pathOf(turn) : [])));
}

/** An edit that no replay exercised must not ride along with one that passed. */
export function findUntestedEdit(live: Agent, entry: Entry, trial: Trial): Ruling | undefined {
  const { agent, difference, guards } = entry;
  const reached = reachedNodes(entry, trial);
  const used = new Set(guards.flatMap(({ subject }) => toolCallsOf(subject.recorded).map(({ name }) => name)));
  for (const node of agent.workflow.nodes.filter(({ id }) => difference.changedNodes.includes(id))) {
    const before = findNode(live.workflow, node.id);
    const name = nodeName(agent.workflow, node.id);
    const isOwnEdit = before?.data.prompt !== node.data.prompt || difference.changesFunctionsOf(node.id);
    if (isOwnEdit && !reached.has(node.id)) {
      return { outcome: "inconclusive", reason: `It also edits ${name}, which no replayed turn reaches.` };
    }
    const isInUse = (id: string): boolean =>
      before !== undefined && toolsOn(before, live.tools).some((tool) => tool.ids.includes(id) && used.has(tool.name));
    if (before?.data.tool_uuids?.some((id) => !node.data.tool_uuids?.includes(id) && !isInUse(id))) {
      return { outcome: "inconclusive", reason: `It takes a tool off ${name} that no recorded call shows in use.` };
    }
  }
  return undefined;
}

/** Edited settings that never reach the model, such as extraction and webhooks. */
export function unreplayableEdits(live: Agent, candidate: Agent): string[] {
  const ids = new Set([live, candidate].flatMap(({ workflow }) => workflow.nodes.map(({ id }) => id)));
  return [...ids].flatMap((id) => {
    const [before, after] = [findNode(live.workflow, id), findNode(candidate.workflow, id)];
    const node = (after ?? before) as WorkflowNode;
    if (!before || !after) return speaks(node) || node.type === "globalNode" ? [] : [node.data.name];
    const fields = Object.keys({ ...before.data, ...after.data }).filter(
      (key) => !ACCOUNTED_FOR.includes(key) && !isDeepStrictEqual(before.data[key], after.data[key]),
    );
    return fields.length > 0 ? [`${node.data.name} (${fields.join(", ")})`] : [];
  });
}
