"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import { saveSettingsAction } from "@/app/actions/settings";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { Button } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/headings";
import { LoadProblem, Notice, Problem } from "@/components/ui/notice";
import type { SettingsView } from "@/lib/store/views/settings-view";
import { AdvancedSettings } from "./advanced-settings";
import { Field, KeyField } from "./fields";

const IN_USE = {
  built_in:
    "The built-in model plays the agent. It is downloaded on first use, and nothing leaves this machine. Replay your own agents on their own model.",
  environment: "The models named in the environment are in use. An address or a model saved here replaces all of them.",
  saved: "The models below are in use. Prompts, calls and knowledge are sent to this endpoint.",
};

const TEXT_FIELDS = [
  ["agentModel", "Agent model", "Plays the agent in replays and probes. Use the one that it runs on in Dograh."],
  ["judgeModel", "Judge model", "Decides what the values check cannot. Empty means the agent model."],
  ["proposerModel", "Proposer model", "Writes the patches. Empty means the agent model."],
] as const;

export function SettingsScreen({ initial }: { initial: SettingsView }): ReactNode {
  const view = useView("settings", {}, { initial });
  const [form, setForm] = useState({ ...initial, maxRequests: String(initial.maxRequests) });
  const [apiKey, setApiKey] = useState<string | null>(null);
  const save = useAction(saveSettingsAction, () => setApiKey(null));
  const bind = (name: Exclude<keyof typeof form, "hasKey" | "inUse" | "sensoKey">): ComponentProps<"input"> => ({
    value: form[name],
    onChange: ({ target }) => setForm({ ...form, [name]: target.value }),
  });
  return (
    <div className="mx-auto w-full max-w-3xl space-y-6">
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          save.run({ ...form, apiKey, maxRequests: Number(form.maxRequests) });
        }}
      >
        <PageHeader title="Settings" />
        <LoadProblem of={view} />
        <Notice>{IN_USE[view.data.inUse]}</Notice>
        <div className="panel divide-y">
          <Field
            label="Endpoint address"
            hint="Any OpenAI-compatible endpoint."
            placeholder="https://api.openai.com/v1"
            {...bind("baseUrl")}
          />
          <KeyField label="API key" saved={view.data.hasKey} value={apiKey} onChange={setApiKey} />
          {TEXT_FIELDS.map(([name, label, hint]) => (
            <Field key={name} label={label} hint={hint} {...bind(name)} />
          ))}
          <Field
            label="Request limit"
            hint="A repair, a probe or a check stops after this many model requests."
            type="number"
            min={1}
            {...bind("maxRequests")}
          />
        </div>
        <Problem error={save.error} />
        <div className="flex items-center gap-3">
          <Button type="submit" look="primary" pending={save.pending}>
            Save
          </Button>
          <span role="status" className="text-[13px] text-muted">
            {save.done && "Saved. It applies from the next job."}
          </span>
        </div>
      </form>
      <AdvancedSettings view={view.data} />
    </div>
  );
}
