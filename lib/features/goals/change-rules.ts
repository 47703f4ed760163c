import { withoutCards } from "@/lib/base/privacy/cards";
import { Refusal } from "@/lib/base/refusal";
import { counted } from "@/lib/base/wording";
import type { Database } from "@/lib/store/database";
import { reviseAgent, setRules, setupOf } from "@/lib/store/queries/agents";
import { ruleKey } from "@/lib/store/queries/labels/label-keys";
import { auditChange, liveVersionOf } from "./changes";
import type { PromptRule } from "./prompt-rules";
import { promptRulesOf } from "./prompt-rules";
/** With `text`, the rule is reworded too. */
export type RuleDecision = { agentId: string; keys: string[]; state: "kept" | "dropped"; text?: string };

const keptIn = (rules: PromptRule[]): string[] => rules.filter(({ state }) => state === "kept").map(ruleKey);

function summaryOf({ state, text }: RuleDecision, count: number): string {
  const rules = `${counted(count, "rule")} from the prompts`;
  return text === undefined ? `${state === "kept" ? "Kept" : "Dropped"} ${rules}.` : `Reworded and kept ${rules}.`;
}

/** Keeps, rewords or drops rules from the prompts. */
export function decideRules(db: Database, decision: RuleDecision, by: string): Promise<void> {
  const { agentId, keys, state, text } = decision;
  return db.$transaction(async (tx) => {
    const before = await promptRulesOf(tx, await liveVersionOf(tx, agentId));
    const chosen = before.filter((rule) => keys.includes(ruleKey(rule)));
    if (chosen.length === 0) throw new Refusal("This rule has changed in the meantime. Look at it again.");
    const after = before.map((rule) =>
      chosen.includes(rule) ? { ...rule, state, text: text === undefined ? rule.text : withoutCards(text) } : rule,
    );
    if (new Set(after.map(ruleKey)).size < after.length) throw new Refusal("This node has that rule already.");
    const promptRules = JSON.stringify(after);
    if (promptRules === JSON.stringify(before)) return;

    // Dropping an offer changes nothing that calls are judged by, so earlier replays still vouch for their patches.
    if (String(keptIn(after)) === String(keptIn(before)))
      await tx.agent.update({ where: { id: agentId }, data: { promptRules } });
    else await reviseAgent(tx, agentId, { promptRules });
    await auditChange(tx, agentId, by, summaryOf(decision, chosen.length));
  });
}

/** Replaces the rules that people wrote themselves. */
export function writeOwnRules(db: Database, agentId: string, rules: string[], by: string): Promise<void> {
  return db.$transaction(async (tx) => {
    const { revision } = await setupOf(tx, agentId);
    await setRules(tx, agentId, rules);
    const now = await setupOf(tx, agentId);
    if (now.revision !== revision)
      await auditChange(tx, agentId, by, `Changed the team's own rules, of which there are now ${now.rules.length}.`);
  });
}
