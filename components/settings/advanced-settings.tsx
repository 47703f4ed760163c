import { type ReactNode, useState } from "react";
import { saveSensoAction } from "@/app/actions/settings";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/notice";
import type { SettingsView } from "@/lib/store/views/settings-view";
import { Field, KeyField } from "./fields";

export function AdvancedSettings({ view: { sensoUrl, sensoKey } }: { view: SettingsView }): ReactNode {
  const [baseUrl, setBaseUrl] = useState(sensoUrl);
  const [apiKey, setApiKey] = useState<string | null>(null);
  const save = useAction(saveSensoAction, () => setApiKey(null));
  return (
    <details>
      <summary className="text-[15px] font-semibold">Advanced</summary>
      <form
        className="mt-3 space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          save.run({ baseUrl, apiKey });
        }}
      >
        <p className="text-[13px] text-muted">
          Senso is a second source of verified answers. Nothing is sent to it until you choose it on an agent's
          Knowledge page.
          {sensoKey === "environment" && " The key in the environment is in use; one saved here replaces it."}
        </p>
        <div className="panel divide-y">
          <KeyField label="Senso key" saved={sensoKey === "saved"} value={apiKey} onChange={setApiKey} />
          <Field
            label="Senso address"
            hint="Empty means Senso's own. It goes with the key saved here."
            value={baseUrl}
            onChange={({ target }) => setBaseUrl(target.value)}
          />
        </div>
        <Problem error={save.error} />
        <div className="flex items-center gap-3">
          <Button type="submit" pending={save.pending}>
            Save Senso
          </Button>
          <span role="status" className="text-[13px] text-muted">
            {save.done && "Saved."}
          </span>
        </div>
      </form>
    </details>
  );
}
