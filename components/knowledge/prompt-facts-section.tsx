import { type ReactNode, useState } from "react";
import { confirmFactsAction } from "@/app/actions/knowledge";
import { useAction } from "@/components/data/use-action";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/headings";
import { Notice, Problem } from "@/components/ui/notice";
import { counted } from "@/lib/base/wording";
import type { PromptFact } from "@/lib/engine/probe/prompt-facts";

export function PromptFactsSection({
  agentId,
  facts,
  open,
}: {
  agentId: string;
  facts: PromptFact[];
  open: boolean;
}): ReactNode {
  const [ticked, setTicked] = useState<string[]>([]);
  const confirm = useAction(confirmFactsAction, () => setTicked([]));
  if (!useCan("design")) return null;
  if (facts.length === 0) {
    return (
      open && <Notice>The prompts state no price, time or other value that could be confirmed as knowledge.</Notice>
    );
  }
  const all = ticked.length === facts.length;
  return (
    <Section title="Facts in the prompts">
      <details open={open} className="panel">
        <summary className="px-4 py-2.5 text-[13px]">
          {counted(facts.length, "statement")} to confirm.{" "}
          <span className="text-muted">A prompt can be out of date, so only those you tick become knowledge.</span>
        </summary>
        <ul className="max-h-96 divide-y overflow-y-auto border-y text-[13px]">
          {facts.map(({ node, heading, text }) => (
            <li key={text}>
              <label className="flex cursor-pointer items-start gap-2.5 px-4 py-2 hover:bg-raised/60">
                <input
                  type="checkbox"
                  className="mt-1 accent-accent"
                  checked={ticked.includes(text)}
                  onChange={({ target }) =>
                    setTicked(target.checked ? [...ticked, text] : ticked.filter((other) => other !== text))
                  }
                />
                <span className="min-w-0">
                  {text}
                  <span className="block text-xs text-muted">{[node, heading].filter(Boolean).join(" · ")}</span>
                </span>
              </label>
            </li>
          ))}
        </ul>
        <div className="flex flex-wrap items-center justify-end gap-2 p-2">
          <p className="min-w-0 flex-1 basis-64 pl-2 text-xs text-muted">
            Tick every price that is right: one that the knowledge lacks can count as a wrong answer.
          </p>
          <Button look="quiet" onClick={() => setTicked(all ? [] : facts.map(({ text }) => text))}>
            {all ? "Untick all" : "Tick all"}
          </Button>
          <Button
            look="primary"
            disabled={ticked.length === 0}
            pending={confirm.pending}
            onClick={() => confirm.run({ agentId, texts: ticked })}
          >
            Confirm {counted(ticked.length, "fact")}
          </Button>
        </div>
      </details>
      <Problem error={confirm.error} />
    </Section>
  );
}
