import { Plus, X } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { addSampleAction, removeSampleAction } from "@/app/actions/evidence";
import { useAction } from "@/components/data/use-action";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { useFields } from "@/components/ui/fields";
import { Section } from "@/components/ui/headings";
import { Problem } from "@/components/ui/notice";
import type { AgentSettingsView } from "@/lib/features/agents/agent-settings-view";

function SampleDialog({
  view: { agent, toolNames },
  onClose,
}: {
  view: AgentSettingsView;
  onClose(): void;
}): ReactNode {
  const { values, bind } = useFields({ name: "", arguments: "", result: "" });
  const save = useAction(addSampleAction, onClose);
  const names = useId();
  return (
    <Dialog title="Save a tool answer" onClose={onClose}>
      <p className="text-muted">
        A replay gives this answer when no past call holds one. Repairs made before the change must run again.
      </p>
      <label className="block">
        <span className="caption">Tool</span>
        <input className="field mt-1.5 font-mono" list={names} placeholder="check_stock" {...bind("name")} />
      </label>
      <datalist id={names}>
        {[...new Set(toolNames)].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <label className="block">
        <span className="caption">Arguments, as JSON. Empty means any</span>
        <input className="field mt-1.5 font-mono" placeholder={'{"part": "chain"}'} {...bind("arguments")} />
      </label>
      <label className="block">
        <span className="caption">Answer, as JSON</span>
        <textarea className="field mt-1.5 font-mono" rows={4} placeholder={'{"in_stock": true}'} {...bind("result")} />
      </label>
      <Problem error={save.error} />
      <DialogButtons onCancel={onClose}>
        <Button look="primary" pending={save.pending} onClick={() => save.run({ agentId: agent.id, sample: values })}>
          Save answer
        </Button>
      </DialogButtons>
    </Dialog>
  );
}

export function SamplesSection({ view }: { view: AgentSettingsView }): ReactNode {
  const { agent, toolSamples } = view;
  const [adding, setAdding] = useState(false);
  const remove = useAction(removeSampleAction);
  const designs = useCan("design");
  return (
    <Section
      title="Saved tool answers"
      aside={
        designs && (
          <Button onClick={() => setAdding(true)}>
            <Plus /> Add an answer
          </Button>
        )
      }
    >
      <ul className="panel max-h-56 divide-y overflow-y-auto text-[13px]">
        {toolSamples.map((sample) => (
          <li key={`${sample.name} ${sample.arguments}`} className="flex items-center py-2 pr-2 pl-4">
            <span className="min-w-0 flex-1 font-mono *:block *:truncate">
              <span>
                {sample.name}({sample.arguments ?? "any"})
              </span>
              <span className="text-muted" title={sample.result}>
                {sample.result}
              </span>
            </span>
            <Button
              look="quiet"
              aria-label={`Remove the saved answer for ${sample.name}`}
              disabled={!designs || remove.pending}
              onClick={() => remove.run({ agentId: agent.id, sample })}
            >
              <X />
            </Button>
          </li>
        ))}
        {toolSamples.length === 0 && (
          <li className="px-4 py-2.5 text-muted">
            A replay never runs your tools. Save what a tool should answer when no past call shows it.
          </li>
        )}
      </ul>
      <Problem error={remove.error} />
      {adding && <SampleDialog view={view} onClose={() => setAdding(false)} />}
    </Section>
  );
}
