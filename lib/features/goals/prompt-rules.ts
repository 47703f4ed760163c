import { LRUCache } from "lru-cache";
import { rulesByWording } from "@/lib/engine/probe/prompt-rules";
import { findNode } from "@/lib/engine/workflow/graph";
import type { NodeRule } from "@/lib/engine/workflow/node-rules";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Queries } from "@/lib/store/database";
import { ruleKey } from "@/lib/store/queries/labels/label-keys";
import type { Version } from "@/lib/store/queries/versions";
import type { Stored } from "@/lib/store/stored/stored";
import { stored } from "@/lib/store/stored/stored";
export type PromptRule = Stored<"promptRules">[number];

// Pages ask every few seconds.
const wordedIn = new LRUCache<string, NodeRule[]>({ max: 50 });

/** Why the prompts no longer state a rule, or null. */
export function whatIsGone({ node, source }: NodeRule, workflow: Workflow): "node" | "sentence" | null {
  const found = findNode(workflow, node);
  if (!found) return "node";
  return source === undefined || found.data.prompt?.includes(source) ? null : "sentence";
}

/** A model may quote more or less of a sentence than the wording does. */
function shareASentence({ node, source: one }: NodeRule, { node: otherNode, source: other }: NodeRule): boolean {
  return node === otherNode && one !== undefined && other !== undefined && (one.includes(other) || other.includes(one));
}

/** Offers the rules that `found` adds: those of sentences that none of `known` comes from. */
function withOffers(known: PromptRule[], found: NodeRule[], workflow: Workflow): PromptRule[] {
  const standing = known.filter((rule) => !whatIsGone(rule, workflow));
  const keys = new Set(known.map(ruleKey));
  const added = found.filter(
    (rule) => !keys.has(ruleKey(rule)) && !standing.some((each) => shareASentence(each, rule)),
  );
  return [...known, ...added.map((rule) => ({ ...rule, state: "offered" as const }))];
}

/** What people decided, and what the live prompts offer besides. Working it out here keeps it right for every new version. */
export async function promptRulesOf(db: Queries, { agentId, id, workflow }: Version): Promise<PromptRule[]> {
  const row = await db.agent.findUniqueOrThrow({ where: { id: agentId }, select: { promptRules: true } });
  const known = stored("promptRules", row.promptRules).filter(
    (rule) => rule.state !== "offered" || !whatIsGone(rule, workflow),
  );
  const worded = wordedIn.get(id) ?? rulesByWording(workflow);
  wordedIn.set(id, worded);
  return withOffers(known, worded, workflow);
}

/** A model's rules take the place of the offers from the same sentences. What a person decided stays. */
export function withModelRules(rules: PromptRule[], found: NodeRule[], workflow: Workflow): PromptRule[] {
  const known = rules.filter((rule) => rule.state !== "offered" || !found.some((each) => shareASentence(each, rule)));
  return withOffers(known, found, workflow);
}
