import { type ReactNode, useState } from "react";
import { saveIndexAction, saveProbingAction } from "@/app/actions/memory";
import { useAction } from "@/components/data/use-action";
import { Field, KeyField, Row, useFields } from "@/components/ui/fields";
import { Section } from "@/components/ui/headings";
import { Notice, Problem } from "@/components/ui/notice";
import { Switch } from "@/components/ui/switch";
import type { SettingsView } from "@/lib/features/settings/settings-view";
import { SettingsForm } from "./settings-form";

const INDEXES: Record<string, string> = { embedded: "In the database", qdrant: "Qdrant", actian: "Actian VectorAI DB" };
const KINDS = ["embedded", "qdrant", "actian"] as const;

export function ProbingForm({ view }: { view: SettingsView }): ReactNode {
  const save = useAction(saveProbingAction);
  return (
    <Section title="After a promotion">
      <div className="panel p-4">
        <Switch
          label="Probe the other agents"
          hint="Regraft puts test questions to the nodes of your other agents that could fail in the same way. Where one does, a repair is opened, within the limits above. With the built-in model or a sample agent, it asks first."
          checked={view.probesOthers}
          onChange={save.run}
        />
      </div>
      <Problem error={save.error} />
    </Section>
  );
}

export function IndexForm({ view }: { view: SettingsView }): ReactNode {
  const { values, bind } = useFields({ kind: view.indexKind, url: view.indexUrl, collection: view.indexCollection });
  const [apiKey, setApiKey] = useState<string | null>(null);
  const save = useAction(saveIndexAction, () => setApiKey(null));
  const kind = KINDS.find((each) => each === values.kind) ?? "";
  const about =
    "The database holds every remembered patch. An index only finds similar failures, and is built again when you save.";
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
