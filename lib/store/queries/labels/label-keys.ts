import type { AgentRule } from "@/lib/engine/check/goals/rule-outcomes";
import type { Goal, GoalOutcome } from "@/lib/engine/workflow/goals";
import type { WorkflowEdge } from "@/lib/engine/workflow/schema";
import { hashOf } from "@/lib/store/hash";

/** Keys go into addresses and indexes, which an id or a sentence of any length would not fit. */
const digestOf = (value: unknown): string => hashOf(value).slice(0, 12);

/** Of its conditions alone, so that a goal that is renamed keeps its history. */
export const goalKey = ({ after, met }: Goal): string => digestOf([after ?? null, met]);

export const ruleKey = ({ node, text }: AgentRule): string => digestOf([node ?? null, text]);

export const questionKey = (question: string): string => digestOf(question);

export function goalLabel(goal: Goal, outcome: GoalOutcome, version?: number): string {
  return `goal.${goalKey(goal)}.${outcome}${version === undefined ? "" : `.v${version}`}`;
}

/** The caller missed the goal, and left on this node. */
export const leftLabel = (goal: Goal, node: string): string => `left.${goalKey(goal)}.${digestOf(node)}`;

export const edgeLabel = ({ id, source, target }: WorkflowEdge): string => `edge.${digestOf([id, source, target])}`;

/** `read` is every call that counts in the rule's rate, whether it broke the rule or not. */
export const ruleLabel = (rule: AgentRule, state: "read" | "broken"): string => `rule.${ruleKey(rule)}.${state}`;
