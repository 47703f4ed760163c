import type { Goal } from "@/lib/engine/workflow/goals";
import type { Queries } from "@/lib/store/database";
import { setupOf } from "@/lib/store/queries/agents";
import type { CallCount } from "@/lib/store/queries/labels/count-labels";
import { countUnlabelled, totalsOf } from "@/lib/store/queries/labels/count-labels";
import { edgeLabel, leftLabel } from "@/lib/store/queries/labels/label-keys";
import type { Version } from "@/lib/store/queries/versions";
import { findVersion } from "@/lib/store/queries/versions";
import type { GoalRow } from "./goal-rows";
import { goalRows, goalsToSuggest } from "./goal-rows";
import { promptRulesOf, whatIsGone } from "./prompt-rules";
/** Real calls on all versions, by the id of the edge that they took, and of the node on which they left `goal` missed. */
export type Traffic = { edges: Record<string, CallCount>; left: Record<string, CallCount>; goal: string | null };

export type GoalsOverview = {
  goals: GoalRow[];
  /** The goal that the address names, or else the first. */
  shown: GoalRow | null;
  suggested: number;
  rules: { offered: number; gone: number };
  traffic: Traffic;
  uncounted: number;
};

async function trafficOf(db: Queries, { agentId, workflow }: Version, goal?: Goal): Promise<Traffic> {
  const edges = workflow.edges.map((edge) => [edge.id, edgeLabel(edge)] as const);
  const nodes = goal ? workflow.nodes.map(({ id }) => [id, leftLabel(goal, id)] as const) : [];
  const keys = [...edges, ...nodes].map(([, key]) => key);
  const totalOf = await totalsOf(db, agentId, keys);
  const counts = (labels: typeof edges): Record<string, CallCount> =>
    Object.fromEntries(labels.flatMap(([id, key]) => (totalOf(key).value > 0 ? [[id, totalOf(key)]] : [])));
  return { edges: counts(edges), left: counts(nodes), goal: goal?.name ?? null };
}

/** What the agent's first page says of its goals and rules. */
export async function goalsOverview(db: Queries, params: { id: string; goal?: string }): Promise<GoalsOverview | null> {
  const live = await findVersion(db, { agentId: params.id });
  if (!live) return null;
  const [setup, uncounted] = [await setupOf(db, params.id), await countUnlabelled(db, params.id)];
  const goals = await goalRows(db, live, setup);
  const shown = goals.find(({ key }) => key === params.goal) ?? goals[0] ?? null;
  return {
    goals,
    shown,
    uncounted,
    suggested: goalsToSuggest(live, setup).length,
    rules: {
      offered: (await promptRulesOf(db, live)).filter(({ state }) => state === "offered").length,
      gone: setup.nodeRules.filter((rule) => whatIsGone(rule, live.workflow)).length,
    },
    traffic: await trafficOf(db, live, shown?.goal),
  };
}
