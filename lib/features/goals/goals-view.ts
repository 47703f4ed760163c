import type { AgentRule } from "@/lib/engine/check/goals/rule-outcomes";
import type { Goal } from "@/lib/engine/workflow/goals";
import { findNode } from "@/lib/engine/workflow/graph";
import type { AgentActivity } from "@/lib/features/calls/agent-activity";
import { agentActivity } from "@/lib/features/calls/agent-activity";
import { settingsView } from "@/lib/features/settings/settings-view";
import type { Queries } from "@/lib/store/database";
import { rulesOf, setupOf } from "@/lib/store/queries/agents";
import type { CallCount } from "@/lib/store/queries/labels/count-labels";
import { countUnlabelled, totalsOf } from "@/lib/store/queries/labels/count-labels";
import { ruleKey, ruleLabel } from "@/lib/store/queries/labels/label-keys";
import { findVersion } from "@/lib/store/queries/versions";
import type { GoalRow } from "./goal-rows";
import { goalRows, goalsToSuggest } from "./goal-rows";
import type { PromptRule } from "./prompt-rules";
import { promptRulesOf, whatIsGone } from "./prompt-rules";
/** `calls` are the real calls to which the rule applied, and that a judge model read with it. */
export type RatedRule = { key: string; text: string; calls: Record<"read" | "broken", CallCount> };

/** `node` is the node's name. */
export type RuleRow = RatedRule &
  Pick<PromptRule, "state" | "source" | "node"> & { gone: ReturnType<typeof whatIsGone> };

export type GoalsView = AgentActivity & {
  goals: GoalRow[];
  suggested: { goal: Goal; words: string }[];
  promptRules: RuleRow[];
  ownRules: RatedRule[];
  /** Calls that the figures do not count yet. */
  uncounted: number;
  hasJudgeModel: boolean;
};

export async function goalsView(db: Queries, { id }: { id: string }): Promise<GoalsView | null> {
  const live = await findVersion(db, { agentId: id });
  if (!live) return null;
  const { workflow } = live;
  const setup = await setupOf(db, id);
  // Read before the figures, so that a page that shows none waiting shows the final ones.
  const [activity, uncounted] = [await agentActivity(db, id), await countUnlabelled(db, id)];
  const keys = rulesOf(setup).flatMap((rule) => [ruleLabel(rule, "read"), ruleLabel(rule, "broken")]);
  const totalOf = await totalsOf(db, id, keys);
  const rated = (rule: AgentRule): RatedRule => ({
    key: ruleKey(rule),
    text: rule.text,
    calls: { read: totalOf(ruleLabel(rule, "read")), broken: totalOf(ruleLabel(rule, "broken")) },
  });
  const places = new Map(workflow.nodes.map((node, place) => [node.id, place]));
  const rules = (await promptRulesOf(db, live)).sort((a, b) => (places.get(a.node) ?? -1) - (places.get(b.node) ?? -1));
  const { inUse, builtInJudge } = await settingsView(db);
  return {
    ...activity,
    uncounted,
    goals: await goalRows(db, live, setup),
    suggested: goalsToSuggest(live, setup),
    promptRules: rules.map((rule) => ({
      ...rule,
      ...rated(rule),
      node: findNode(workflow, rule.node)?.data.name ?? `Node ${rule.node}`,
      gone: whatIsGone(rule, workflow),
    })),
    ownRules: setup.rules.map((text) => rated({ text })),
    hasJudgeModel: inUse !== "built_in" && !builtInJudge,
  };
}
