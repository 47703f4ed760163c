import { type ReactNode, useState } from "react";
import { saveAndTestAction, saveSettingsAction } from "@/app/actions/settings";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Field, KeyField, Row, useFields } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { PROVIDER_IDS, PROVIDERS } from "@/lib/engine/models/providers";
import type { SettingsView } from "@/lib/features/settings/settings-view";
import { SettingsForm } from "./settings-form";

const IN_USE = {
  built_in:
    "The built-in model plays the agent. It is downloaded on first use, and nothing leaves this machine. Replay your own agents on their own model.",
  environment:
    "The models named in the environment are in use. A provider, an address or a model saved here replaces all of them.",
  saved: "The models below are in use. Prompts, calls and knowledge are sent to this endpoint.",
};

const ROLES = {
  agent: ["Agent model", "Plays the agent in replays and probes. Use the one that it runs on in Dograh."],
  judge: ["Judge model", "Decides what the values check cannot. Empty means the agent model."],
  proposer: ["Proposer model", "Writes the patches. Empty means the agent model."],
} as const;

const TEST_TONES = new Map<string, "good" | "neutral">([
  ["ok", "good"],
  ["built_in", "neutral"],
]);

export function ModelsForm({ view }: { view: SettingsView }): ReactNode {
  const { provider, baseUrl, agentModel, judgeModel, proposerModel, prices } = view;
  const { values, set, bind } = useFields({ provider, baseUrl, agentModel, judgeModel, proposerModel, prices });
  const [apiKey, setApiKey] = useState<string | null>(null);
  const chosen = PROVIDER_IDS.find((id) => id === values.provider);
  const preset = chosen && PROVIDERS[chosen];
  const input = { ...values, provider: chosen ?? ("" as const), apiKey };
  const save = useAction(
    async (tests: boolean) =>
      tests
        ? saveAndTestAction(input)
        : saveSettingsAction(input).then((result) => ("error" in result ? result : { value: [] })),
    () => setApiKey(null),
  );
  const test = (
    <Button disabled={save.pending} onClick={() => save.run(true)}>
      Save and test
    </Button>
  );
  return (
    <div className="space-y-3">
      <SettingsForm
        title="Models"
        about={IN_USE[view.inUse]}
        submit="Save models"
        saving={save}
        onSubmit={() => save.run(false)}
        beside={test}
      >
        <Row label="Provider" hint={preset?.hint ?? "Choose one, or enter the address of any other."}>
          {(control) => (
            <select
              {...control}
              value={values.provider}
              onChange={({ target }) => set({ provider: target.value, baseUrl: "" })}
            >
              <option value="">Other, or none</option>
              {PROVIDER_IDS.map((id) => (
                <option key={id} value={id}>
                  {PROVIDERS[id].name}
                </option>
              ))}
            </select>
          )}
        </Row>
        <Field
          label="Endpoint address"
          hint={preset?.baseUrl ? `Empty means ${preset.name}'s usual one.` : "Any OpenAI-compatible endpoint."}
          placeholder={preset?.baseUrl ?? ""}
          {...bind("baseUrl")}
        />
        <KeyField label="API key" saved={view.hasKey} value={apiKey} onChange={setApiKey} />
        {(["agent", "judge", "proposer"] as const).map((role) => (
          <Field key={role} label={ROLES[role][0]} hint={ROLES[role][1]} {...bind(`${role}Model`)} />
        ))}
        <Row
          label="Prices"
          hint="Dollars for a million tokens, a line each: model=input/output or model=input/cached/output. Common models have list prices."
        >
          {(control) => (
            <textarea {...control} rows={2} spellCheck={false} placeholder="my-model=0.40/1.60" {...bind("prices")} />
          )}
        </Row>
      </SettingsForm>
      {save.done?.value.map(({ role, model, status, message }) => (
        <Notice key={role} tone={TEST_TONES.get(status) ?? "bad"}>
          <strong className="font-semibold">
            {ROLES[role][0]}
            {model && `, ${model}`}:
          </strong>{" "}
          {message}
        </Notice>
      ))}
    </div>
  );
}
