import { toolCallsOf } from "@/lib/engine/calls/call";
import { problemOfGoal } from "@/lib/engine/check/goals/goal-outcomes";
import { variablesOf } from "@/lib/engine/workflow/extraction";
import { speaks } from "@/lib/engine/workflow/graph";
import { onPage } from "@/lib/features/calls/calls-view";
import { BATCH_SIZE } from "@/lib/store/batches";
import type { Queries } from "@/lib/store/database";
import { setupOf } from "@/lib/store/queries/agents";
import { storedCalls } from "@/lib/store/queries/calls";
import { findVersion } from "@/lib/store/queries/versions";
export type Choices = Record<"node" | "tool" | "variable", [value: string, text: string][]>;

/** The tools that the latest calls ran. They are all that is known of an agent that came without its list of tools. */
export async function toolsCalled(db: Queries, agentId: string): Promise<string[]> {
  const where = await onPage(db, { agentId }, { skip: 0, take: BATCH_SIZE });
  const made = (await storedCalls(db, where)).flatMap(({ call }) => call.turns.flatMap(toolCallsOf));
  return [...new Set(made.map(({ name }) => name))];
}

/** What a condition can name in the live workflow. */
export async function goalChoicesView(db: Queries, { agentId }: { agentId: string }): Promise<Choices | null> {
  const live = await findVersion(db, { agentId });
  if (!live) return null;
  const { workflow } = live;
  const { tools } = await setupOf(db, agentId);
  const called = await toolsCalled(db, agentId);
  const nodes = workflow.nodes.filter(speaks);
  const listed = (names: string[]): [string, string][] => [...new Set(names)].map((name) => [name, name]);
  const isPossible = (tool: string): boolean => !problemOfGoal({ name: tool, met: { tool } }, workflow, tools, called);
  return {
    node: nodes.map(({ id, data }) => [id, data.name]),
    tool: listed([...tools.map(({ name }) => name), ...called].filter(isPossible)),
    variable: listed(nodes.flatMap(variablesOf).map(({ name }) => name)),
  };
}
