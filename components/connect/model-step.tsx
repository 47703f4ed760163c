import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { importAgentsAction } from "@/app/actions/dograh";
import { useAction } from "@/components/data/use-action";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { ModelsForm } from "@/components/settings/models-form";
import { Button } from "@/components/ui/button";
import { LoadProblem, Notice, Problem } from "@/components/ui/notice";
import { Switch } from "@/components/ui/switch";
import { counted } from "@/lib/base/wording";
import type { SettingsView } from "@/lib/features/settings/settings-view";
import type { ReplayModelView } from "@/lib/features/sync/import-view";
import type { ChosenAgent } from "@/lib/features/sync/offer-view";
import { standInNote } from "./stand-in";
import { Step } from "./step";

type Props = {
  connectionId: string;
  agents: ChosenAgent[];
  initial: { settings: SettingsView; model: ReplayModelView };
};

function AgentModel({ agent: { name, model }, playedBy }: { agent: ChosenAgent; playedBy: string | null }): ReactNode {
  if (!model) return <Notice>{name} has no finished call that names its model.</Notice>;
  const note = standInNote(model, playedBy ?? model.name);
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
  const { name, host } = useView("replayModel", {}, { initial: initial.model }).data;
  const [isEditing, setEditing] = useState(initial.settings.inUse === "built_in");
  const [allowed, setAllowed] = useState<string | null>(null);
  const recipient = host !== null && allowed === host ? host : undefined;
  const choices = agents.map(({ id, documents }) => ({ workflowId: id, documents: documents.map((each) => each.id) }));
  const start = useAction(importAgentsAction, () => router.push(`/connect?connection=${connectionId}&step=import`));
  const buttons = (
    <>
      <Button onClick={() => address.set({ step: null }, "push")}>Back</Button>
      {!isEditing && <Button onClick={() => setEditing(true)}>Change the model</Button>}
      <Button
        look="primary"
        pending={start.pending || start.done !== null}
        onClick={() => start.run({ connectionId, agents: choices, recipient })}
      >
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
        <AgentModel key={agent.id} agent={agent} playedBy={name} />
      ))}
      {isEditing && (
        <div className="mt-3">
          <ModelsForm view={settings.data} />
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
