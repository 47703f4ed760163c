import { CheckCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useState } from "react";
import { decideRulesAction } from "@/app/actions/goals";
import { useAction } from "@/components/data/use-action";
import { KeyButton } from "@/components/repair/key-button";
import { useCan } from "@/components/shell/person";
import { Section } from "@/components/ui/headings";
import { Kbd } from "@/components/ui/kbd";
import { Problem } from "@/components/ui/notice";
import { useShortcut } from "@/components/ui/shortcuts";
import { useRowKeys } from "@/components/ui/use-row-keys";
import { counted } from "@/lib/base/wording";
import type { GoalsView, RuleRow } from "@/lib/features/goals/goals-view";
import { ModelReading } from "./model-reading";
import { RuleDialog } from "./rule-dialog";
import { RuleItem } from "./rule-item";

export function PromptRules({ view: { agent, promptRules } }: { view: GoalsView }): ReactNode {
  const [editing, setEditing] = useState<RuleRow | null>(null);
  const decision = useAction(decideRulesAction);
  const designs = useCan("design");
  const those = (wanted: RuleRow["state"]): RuleRow[] => promptRules.filter(({ state }) => state === wanted);
  const [offered, kept, dropped] = [those("offered"), those("kept"), those("dropped")];
  const decide = (rules: RuleRow[], state: "kept" | "dropped"): void =>
    decision.run({ agentId: agent.id, keys: rules.map(({ key }) => key), state });

  const hasOffers = designs && offered.length > 0;
  const focusedRow = useRowKeys("rule", hasOffers ? offered.length : 0);
  /** The offer that has the focus, or else the first. With the focus on a rule that is decided, none. */
  function current(): RuleRow[] {
    const key = focusedRow()?.getAttribute("data-rule");
    return key ? offered.filter((rule) => rule.key === key) : offered.slice(0, 1);
  }
  useShortcut("y", "Keep the rule", () => current()[0] && decide(current(), "kept"), hasOffers);
  useShortcut("n", "Drop the rule", () => current()[0] && decide(current(), "dropped"), hasOffers);
  useShortcut("e", "Edit the rule", () => setEditing(current()[0] ?? null), hasOffers);

  const list = (label: string, rules: RuleRow[]): ReactNode => (
    <ul aria-label={label} className="divide-y border-t">
      {rules.map((rule) => (
        <RuleItem
          key={rule.key}
          rule={rule}
          onDecide={(state) => decide([rule], state)}
          onEdit={() => setEditing(rule)}
        />
      ))}
    </ul>
  );

  return (
    <Section
      title="Rules from the prompts"
      about="The judge holds each call to the rules that you keep, on the nodes that it went through."
    >
      <ModelReading agentId={agent.id} />
      <Problem error={decision.error} />
      {offered.length > 0 && (
        <div className="panel overflow-hidden">
          <div className="flex min-h-11 flex-wrap items-center gap-x-4 gap-y-1 py-1.5 pr-2 pl-4">
            <h3 className="flex-1 font-medium">{counted(offered.length, "rule")} to look at</h3>
            {designs && (
              <>
                <p className="text-xs text-muted max-md:hidden">
                  <Kbd>j</Kbd> <Kbd>k</Kbd> move · <Kbd>y</Kbd> keep · <Kbd>e</Kbd> edit · <Kbd>n</Kbd> drop
                </p>
                <KeyButton
                  look="primary"
                  keys="a"
                  does="Keep all the offered rules"
                  onClick={() => decide(offered, "kept")}
                >
                  <CheckCheck /> Keep all
                </KeyButton>
              </>
            )}
          </div>
          {list("Offered rules", offered)}
        </div>
      )}
      {kept.length > 0 && (
        <div className="panel overflow-hidden">
          <h3 className="px-4 py-2.5 font-medium">{counted(kept.length, "rule")} kept</h3>
          {list("Kept rules", kept)}
        </div>
      )}
      {dropped.length > 0 && (
        <details className="panel">
          <summary className="px-4 py-2.5 text-muted">{counted(dropped.length, "rule")} dropped</summary>
          {list("Dropped rules", dropped)}
        </details>
      )}
      {promptRules.length === 0 && (
        <p className="panel px-4 py-3 text-muted">No “must”, “never” or ordered step was found in the live prompts.</p>
      )}
      {editing && <RuleDialog agentId={agent.id} rule={editing} onClose={() => setEditing(null)} />}
    </Section>
  );
}
