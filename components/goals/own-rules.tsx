import type { ReactNode } from "react";
import { useState } from "react";
import { saveRulesAction } from "@/app/actions/goals";
import { useAction } from "@/components/data/use-action";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/headings";
import { Problem } from "@/components/ui/notice";
import type { RatedRule } from "@/lib/features/goals/goals-view";
import { RuleRate } from "./rule-rate";
export function OwnRules({ agentId, rules }: { agentId: string; rules: RatedRule[] }): ReactNode {
  const [draft, setDraft] = useState<string | null>(null);
  const save = useAction(saveRulesAction, () => setDraft(null));
  const edit = useCan("design") && draft === null && (
    <Button onClick={() => setDraft(rules.map(({ text }) => text).join("\n"))}>
      {rules.length > 0 ? "Edit rules" : "Write rules"}
    </Button>
  );
  return (
    <Section title="Your own rules" about="What the prompts do not say. These hold on every call." aside={edit}>
      {draft !== null ? (
        <div className="panel space-y-3 p-4">
          <label className="block text-[13px]">
            <span className="text-muted">What the agent must and must never do, one rule a line</span>
            <textarea
              // biome-ignore lint/a11y/noAutofocus: it takes the place of the button that was pressed
              autoFocus
              className="field mt-1.5"
              rows={6}
              placeholder={"Never promise a delivery date.\nMust pass an emergency to a person."}
              value={draft}
              onChange={({ target }) => setDraft(target.value)}
            />
          </label>
          <Problem error={save.error} />
          <div className="flex gap-2">
            <Button
              look="primary"
              pending={save.pending}
              onClick={() => save.run({ agentId, rules: draft.split("\n").filter((rule) => rule.trim()) })}
            >
              Save rules
            </Button>
            <Button onClick={() => setDraft(null)}>Cancel</Button>
          </div>
        </div>
      ) : (
        <ul className="panel divide-y empty:hidden">
          {rules.map(({ key, text, calls }) => (
            <li key={key} className="flex flex-wrap items-center justify-between gap-x-6 gap-y-1 px-4 py-2.5">
              <p className="min-w-0 flex-1 basis-64 wrap-anywhere">{text}</p>
              <RuleRate calls={calls} />
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
