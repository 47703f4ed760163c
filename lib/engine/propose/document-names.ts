import { filesIn } from "@/lib/engine/blame/lookups";
import type { Call } from "@/lib/engine/calls/call";
import type { Agent } from "@/lib/engine/replay/agent";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import { findNode } from "@/lib/engine/workflow/graph";

/** Names by document id. An export has none, but a real lookup on a node with one document shows that one's name. */
export function documentNames({ workflow, library }: Agent, calls: Call[]): Record<string, string> {
  const steps = calls.flatMap(({ simulated, turns }) => (simulated ? [] : turns.flatMap((turn) => turn.steps)));
  const names = new Map(library?.documents?.map(({ id, name }) => [id, name]));
  for (const { node, calls: functions } of steps) {
    const lookup = functions.find(({ name }) => name === LOOKUP_FUNCTION);
    const [id, another] = (lookup && findNode(workflow, node)?.data.document_uuids) ?? [];
    if (!lookup || id === undefined || another !== undefined || names.has(id)) continue;
    const [name] = filesIn(lookup);
    if (name) names.set(id, name);
  }
  return Object.fromEntries(names);
}
