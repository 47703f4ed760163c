import type { ReactNode } from "react";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Field, KeyField, Row } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { PROVIDER_IDS, PROVIDERS } from "@/lib/engine/models/providers";
import type { SettingsView } from "@/lib/features/settings/settings-view";
import { SettingsForm } from "./settings-form";
import type { ModelsDraft } from "./use-models-draft";

const IN_USE = {
  built_in:
    "The built-in model plays the agent. It is downloaded on first use, and nothing leaves this machine. Replay your own agents on their own model.",
  environment:
    "The models named in the environment are in use. A provider, an address or a model saved here replaces all of them.",
  saved: "The models below are in use. Prompts, calls and knowledge are sent to this endpoint.",
};

const ROLES = {
  agent: ["Agent model", "Plays the agent in replays and probes. Use the one that it runs on in Dograh."],
  judge: ["Judge model", "Decides what Regraft's own checks cannot. Empty means the agent model."],
  proposer: ["Patch writer", "Writes the patches. Empty means the agent model."],
} as const;

const TEST_TONES = new Map<string, "good" | "neutral">([
  ["ok", "good"],
  ["built_in", "neutral"],
]);

export function ModelsForm({ view, draft }: { view: SettingsView; draft: ModelsDraft }): ReactNode {
  const { values, set, bind, apiKey, setApiKey, tests } = draft;
  const chosen = PROVIDER_IDS.find((id) => id === values.provider);
  const preset = chosen && PROVIDERS[chosen];
  const save = useAction(draft.save);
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
      {tests.map(({ role, model, status, message }) => (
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
