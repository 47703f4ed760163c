import Link from "next/link";
import { type ReactNode, useState } from "react";
import { saveRulesAction } from "@/app/actions/knowledge";
import { useAction } from "@/components/data/use-action";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/headings";
import { Notice, Problem } from "@/components/ui/notice";
import type { KnowledgeView } from "@/lib/features/agents/knowledge-view";

export function RulesSection({
  view: { agent, rules, hasJudgeModel },
  checkAgain,
}: {
  view: KnowledgeView;
  checkAgain: ReactNode;
}): ReactNode {
  const [draft, setDraft] = useState<string | null>(null);
  const save = useAction(saveRulesAction, () => setDraft(null));
  const designs = useCan("design");
  const offer = hasJudgeModel && checkAgain;
  return (
    <Section title="Rules">
      {!hasJudgeModel && (
        <Notice tone={rules.length > 0 ? "warn" : "neutral"}>
          {rules.length > 0 ? "Rules are not being checked, because there is no" : "Checking rules takes a"} judge model
          that reads whole calls. Connect one in{" "}
          <Link href="/settings" className="link">
            Settings
          </Link>
          .
        </Notice>
      )}
      <div className="panel space-y-3 p-4">
        <label className="block text-[13px]">
          <span className="text-muted">What the agent must and must never do, one rule a line</span>
          <textarea
            className="field mt-1.5"
            rows={6}
            readOnly={!designs}
            placeholder={"Never promise a delivery date.\nMust pass an emergency to a person."}
            value={draft ?? rules.join("\n")}
            onChange={({ target }) => setDraft(target.value)}
          />
        </label>
        <Problem error={save.error} />
        {designs && (
          <Button
            disabled={draft === null}
            pending={save.pending}
            onClick={() =>
              save.run({ agentId: agent.id, rules: draft?.split("\n").filter((rule) => rule.trim()) ?? rules })
            }
          >
            Save rules
          </Button>
        )}
        {save.done && draft === null && (
          <Notice tone="good" action={offer && <span className="text-ink">{offer}</span>}>
            <p role="status">Saved.{offer && " Past calls keep their verdicts until you check them again."}</p>
          </Notice>
        )}
      </div>
    </Section>
  );
}
