import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { importAgentsAction } from "@/app/actions/dograh";
import { useAction } from "@/components/data/use-action";
import { useAddress } from "@/components/data/use-address";
import { fetchView, useView, viewUrl } from "@/components/data/use-view";
import { ModelsForm } from "@/components/settings/models-form";
import { useModelsDraft } from "@/components/settings/use-models-draft";
import { Button } from "@/components/ui/button";
import { LoadProblem, Notice, Problem } from "@/components/ui/notice";
import { Switch } from "@/components/ui/switch";
import { counted } from "@/lib/base/wording";
import { knownName } from "@/lib/engine/models/providers";
import type { ModelTest } from "@/lib/engine/models/test-models";
import type { SettingsView } from "@/lib/features/settings/settings-view";
import type { ReplayModelView } from "@/lib/features/sync/import-view";
import type { ChosenAgent } from "@/lib/features/sync/offer-view";
import type { ActionResult } from "@/lib/server/request";
import { standInNote } from "./stand-in";
import { Step } from "./step";

type Props = {
  connectionId: string;
  agents: ChosenAgent[];
  initial: { settings: SettingsView; model: ReplayModelView };
};

const isFault = ({ status }: ModelTest): boolean => status !== "ok" && status !== "built_in";

function AgentModel({ agent: { name, model }, replay }: { agent: ChosenAgent; replay: ReplayModelView }): ReactNode {
  if (!model) return <Notice>{name} has no finished call that names its model.</Notice>;
  const note = standInNote(model, replay.name ?? knownName(model.name, replay.provider));
  return (
    <Notice tone={note ? "warn" : "good"}>
      {name} {note ? `${note} Its repairs always wait for a person.` : `is replayed on its own model, ${model.name}.`}
    </Notice>
  );
}

export function ModelStep({ connectionId, agents, initial }: Props): ReactNode {
  const router = useRouter();
  const address = useAddress();
  const settings = useView("settings", {}, { initial: initial.settings });
  const replay = useView("replayModel", {}, { initial: initial.model }).data;
  const { host } = replay;
  const own = agents.find(({ model }) => model)?.model;
  const draft = useModelsDraft(settings.data, { recordedModel: own?.name, recordedProvider: own?.provider });
  const [isEditing, setEditing] = useState(initial.settings.inUse === "built_in");
  const [allowed, setAllowed] = useState<string | null>(null);
  const recipient = host !== null && allowed === host ? host : undefined;
  const choices = agents.map(({ id, documents }) => ({ workflowId: id, documents: documents.map((each) => each.id) }));

  /** Answers with whether the models passed their test. */
  async function saveAndImport(despiteFaults: boolean): Promise<ActionResult<boolean>> {
    const saved = await draft.save(!despiteFaults);
    if ("error" in saved) return saved;
    if (isEditing && saved.value.some(isFault))
      return { error: "Nothing was imported, since a model failed its test. Correct it, or import anyway." };
    const now = await fetchView<ReplayModelView>(viewUrl("replayModel", {}));
    if (now.host !== null && now.host !== host) {
      return { error: `The model is saved. Choose whether ${now.host} may receive transcripts, then import.` };
    }
    const imported = await importAgentsAction({ connectionId, agents: choices, recipient });
    return "error" in imported
      ? imported
      : { value: !despiteFaults && saved.value.every(({ status }) => status === "ok") };
  }
  const start = useAction(saveAndImport, (works) =>
    router.push(`/connect?connection=${connectionId}&step=import${works ? "&model=works" : ""}`),
  );
  const isBusy = start.pending || start.done !== null;
  const buttons = (
    <>
      <Button onClick={() => address.set({ step: null }, "push")}>Back</Button>
      {!isEditing && <Button onClick={() => setEditing(true)}>Change the model</Button>}
      {isEditing && !isBusy && draft.tests.some(isFault) && (
        <Button onClick={() => start.run(true)}>Import anyway</Button>
      )}
      <Button look="primary" pending={isBusy} onClick={() => start.run(false)}>
        Import {counted(agents.length, "agent")}
      </Button>
    </>
  );
  return (
    <Step
      at="Model"
      title="Which model replays the calls?"
      about="Each patch is tested by replaying past calls. That proves most on the model that the agent really runs on."
      buttons={buttons}
    >
      <LoadProblem of={settings} />
      {agents.map((agent) => (
        <AgentModel key={agent.id} agent={agent} replay={replay} />
      ))}
      {isEditing && (
        <div className="mt-3">
          <ModelsForm view={settings.data} draft={draft} />
        </div>
      )}
      {host && (
        <div className="panel p-4">
          <Switch
            label={`Let ${host} receive these agents' transcripts`}
            hint="Without this, only values are checked, on this machine, and no repair can run."
            checked={recipient !== undefined}
            onChange={(checked) => setAllowed(checked ? host : null)}
          />
        </div>
      )}
      <Problem error={start.error} />
    </Step>
  );
}
