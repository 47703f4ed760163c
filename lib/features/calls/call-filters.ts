import { nodeCalled } from "@/lib/base/wording";
import type { Goal } from "@/lib/engine/workflow/goals";
import { GOAL_OUTCOMES } from "@/lib/engine/workflow/goals";
import { nodeName } from "@/lib/engine/workflow/graph";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { AgentSetup } from "@/lib/store/queries/agents";
import { rulesOf } from "@/lib/store/queries/agents";
import { edgeLabel, goalLabel, leftLabel, ruleLabel } from "@/lib/store/queries/labels/label-keys";
import { OUTCOME_WORDS } from "./outcome-words";
/** A label's key, and its calls in words that follow "Real calls that". */
export type CallFilter = [key: string, words: string];

export function goalFilters(goals: Goal[], version?: number): CallFilter[] {
  const ran = version === undefined ? "" : ` on v${version}`;
  const filters = goals.flatMap((goal) =>
    GOAL_OUTCOMES.map(
      (outcome): CallFilter => [goalLabel(goal, outcome, version), OUTCOME_WORDS[outcome](goal.name) + ran],
    ),
  );
  return [...new Map(filters)];
}

function* filtersOf(setup: AgentSetup, workflow: Workflow, version?: number): Generator<CallFilter> {
  yield* goalFilters(setup.goals, version);
  for (const rule of rulesOf(setup)) {
    yield [ruleLabel(rule, "broken"), `broke the rule “${rule.text}”`];
    yield [ruleLabel(rule, "read"), `were checked against the rule “${rule.text}”`];
  }
  for (const edge of workflow.edges) {
    const [from, to] = [nodeName(workflow, edge.source), nodeName(workflow, edge.target)];
    yield [edgeLabel(edge), `went from ${nodeCalled(from)} to ${nodeCalled(to)} by “${edge.data.label}”`];
  }
  for (const goal of setup.goals)
    for (const { id, data } of workflow.nodes)
      yield [leftLabel(goal, id), `missed “${goal.name}” and left at ${nodeCalled(data.name)}`];
}

/** Null for a key that names no goal, rule or edge that the agent has today. */
export function describeFilter(key: string, setup: AgentSetup, workflow: Workflow): string | null {
  const version = /\.v(\d+)$/.exec(key)?.[1];
  for (const [each, words] of filtersOf(setup, workflow, version ? Number(version) : undefined))
    if (each === key) return words;
  return null;
}
