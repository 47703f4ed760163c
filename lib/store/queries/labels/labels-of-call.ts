import type { CheckedCall } from "@/lib/engine/blame/failure";
import type { Call } from "@/lib/engine/calls/call";
import { leftAt } from "@/lib/engine/check/goals/goal-outcomes";
import { edgesTakenIn } from "@/lib/engine/check/goals/meets";
import { ruleOutcome } from "@/lib/engine/check/goals/rule-outcomes";
import type { AgentSetup } from "@/lib/store/queries/agents";
import { rulesOf } from "@/lib/store/queries/agents";
import type { Version } from "@/lib/store/queries/versions";
import { edgeLabel, goalLabel, leftLabel, ruleKey, ruleLabel } from "./label-keys";
import type { Reading } from "./readings";
import { outcomeReader } from "./readings";
export type Labeller = (checked: CheckedCall, reading: Reading) => string[];

/** Gives the keys of all that is true of a call that ran on this version. A simulated call counts in no rate. */
export function labellerFor(setup: AgentSetup, { workflow, number }: Pick<Version, "workflow" | "number">): Labeller {
  const outcomesOf = outcomeReader(setup, workflow);
  const edges = new Map(workflow.edges.map((edge) => [edge.id, edgeLabel(edge)]));
  const all = rulesOf(setup);
  const rules = all.map((rule) => ({
    rule,
    key: ruleKey(rule),
    read: ruleLabel(rule, "read"),
    broken: ruleLabel(rule, "broken"),
  }));

  function ofGoals(call: Call, reading: Reading): string[] {
    const left = leftAt(call, workflow);
    return outcomesOf(call, reading).flatMap(({ goal, outcome }) => [
      goalLabel(goal, outcome),
      ...(outcome === "met" || outcome === "missed" ? [goalLabel(goal, outcome, number)] : []),
      ...(outcome === "missed" && left !== undefined ? [leftLabel(goal, left)] : []),
    ]);
  }

  function ofRules({ call, findings }: CheckedCall, reading: Reading): string[] {
    const verdicts = findings.map(({ verdict }) => verdict);
    return rules.flatMap(({ rule, key, read, broken }) => {
      const outcome = reading.rules.includes(key) && ruleOutcome(rule, all, call, verdicts, workflow);
      return outcome === "broken" ? [read, broken] : outcome === "held" ? [read] : [];
    });
  }

  return (checked, reading) => {
    const { call } = checked;
    if (call.simulated) return [];
    const taken = [...edgesTakenIn(call)].flatMap((id) => edges.get(id) ?? []);
    return [...new Set([...taken, ...ofGoals(call, reading), ...ofRules(checked, reading)])];
  };
}
