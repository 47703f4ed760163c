import { type ReactNode, useState } from "react";
import { saveIndexAction, saveProbingAction } from "@/app/actions/memory";
import { useAction } from "@/components/data/use-action";
import { Field, KeyField, Row, useFields } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import type { SettingsView } from "@/lib/store/views/settings-view";
import { SettingsForm } from "./settings-form";

const INDEXES: Record<string, string> = { embedded: "In the database", qdrant: "Qdrant", actian: "Actian VectorAI DB" };
const KINDS = ["embedded", "qdrant", "actian"] as const;

export function ProbingForm({ view }: { view: SettingsView }): ReactNode {
  const [probes, setProbes] = useState(view.probesOthers);
  const save = useAction(saveProbingAction);
  const about = "A promoted fix points to nodes in your other agents that could fail in the same way.";
  return (
    <SettingsForm
      title="After a promotion"
      about={about}
      submit="Save probing"
      saving={save}
      onSubmit={() => save.run(probes)}
    >
      <Row
        label="Probe the other agents"
        hint="Opens a repair where the failure shows, within the limits above. With the built-in model or an example, it asks first."
      >
        {(control) => (
          <input
            {...control}
            type="checkbox"
            className="size-4 accent-accent"
            checked={probes}
            onChange={({ target }) => setProbes(target.checked)}
          />
        )}
      </Row>
    </SettingsForm>
  );
}

export function IndexForm({ view }: { view: SettingsView }): ReactNode {
  const { values, bind } = useFields({ kind: view.indexKind, url: view.indexUrl, collection: view.indexCollection });
  const [apiKey, setApiKey] = useState<string | null>(null);
  const save = useAction(saveIndexAction, () => setApiKey(null));
  const kind = KINDS.find((each) => each === values.kind) ?? "";
  const about = "The database holds every fix. An index only finds similar failures, and is built again when you save.";
  return (
    <div className="space-y-3">
      <SettingsForm
        title="Memory index"
        about={about}
        submit="Save and build"
        saving={save}
        onSubmit={() => save.run({ ...values, kind, apiKey })}
      >
        <Row label="Index" hint="The default follows REGRAFT_INDEX in the environment.">
          {(control) => (
            <select {...control} {...bind("kind")}>
              <option value="">Default: {INDEXES[view.defaultIndex]}</option>
              {KINDS.map((each) => (
                <option key={each} value={each}>
                  {INDEXES[each]}
                </option>
              ))}
            </select>
          )}
        </Row>
        {(kind === "qdrant" || kind === "actian") && (
          <>
            <Field label="Index address" hint="The REST address, with its port." {...bind("url")} />
            <KeyField label="Index key" saved={view.hasIndexKey} value={apiKey} onChange={setApiKey} />
            <Field label="Collection" hint="Empty means regraft_fixes." {...bind("collection")} />
          </>
        )}
      </SettingsForm>
      {save.done && (
        <Notice tone={save.done.value ? "warn" : "good"}>{save.done.value ?? "The index is up to date."}</Notice>
      )}
    </div>
  );
}
