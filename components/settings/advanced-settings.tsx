import { type ReactNode, useState } from "react";
import { saveGuildAction, saveSensoAction } from "@/app/actions/settings";
import { useAction } from "@/components/data/use-action";
import { Field, KeyField, useFields } from "@/components/ui/fields";
import type { SettingsView } from "@/lib/features/settings/settings-view";
import { IndexForm } from "./memory-forms";
import { SettingsForm } from "./settings-form";

type Props = { view: SettingsView };

function sourceNote(key: SettingsView["sensoKey"]): string {
  return key === "environment" ? " The key in the environment is in use; one saved here replaces it." : "";
}

function SensoForm({ view: { sensoUrl, sensoKey } }: Props): ReactNode {
  const { values, bind } = useFields({ baseUrl: sensoUrl });
  const [apiKey, setApiKey] = useState<string | null>(null);
  const save = useAction(saveSensoAction, () => setApiKey(null));
  const about = `A second source of verified answers. Nothing is sent to it until you choose it on an agent's Knowledge page.${sourceNote(sensoKey)}`;
  return (
    <SettingsForm
      title="Senso"
      about={about}
      submit="Save Senso"
      saving={save}
      onSubmit={() => save.run({ ...values, apiKey })}
    >
      <KeyField label="Senso key" saved={sensoKey === "saved"} value={apiKey} onChange={setApiKey} />
      <Field
        label="Senso address"
        hint="Empty means Senso's own. It goes with the key saved here."
        {...bind("baseUrl")}
      />
    </SettingsForm>
  );
}

function GuildForm({ view: { guildWorkspace, guildAgent, guildKey } }: Props): ReactNode {
  const { values, bind } = useFields({ workspace: guildWorkspace, agent: guildAgent });
  const [apiKey, setApiKey] = useState<string | null>(null);
  const save = useAction(saveGuildAction, () => setApiKey(null));
  const about = `With a key, each patch that passes replay is sent to your validator agent on Guild for a second opinion, with its diff and excerpts of the calls.${sourceNote(guildKey)}`;
  return (
    <SettingsForm
      title="Guild"
      about={about}
      submit="Save Guild"
      saving={save}
      onSubmit={() => save.run({ ...values, apiKey })}
    >
      <KeyField label="Guild trigger key" saved={guildKey === "saved"} value={apiKey} onChange={setApiKey} />
      <Field label="Guild workspace" hint="As owner/workspace." {...bind("workspace")} />
      <Field label="Guild agent" hint="As owner~name. Empty means the trigger's own." {...bind("agent")} />
    </SettingsForm>
  );
}

export function AdvancedSettings({ view }: Props): ReactNode {
  return (
    <details className="border-t pt-5">
      <summary className="text-[15px] font-semibold">Advanced</summary>
      <div className="mt-3 space-y-6">
        <SensoForm view={view} />
        <GuildForm view={view} />
        <IndexForm view={view} />
      </div>
    </details>
  );
}
