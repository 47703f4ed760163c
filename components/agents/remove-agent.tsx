import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { removeAgentAction } from "@/app/actions/agent-settings";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Labelled } from "@/components/ui/fields";
import { Section } from "@/components/ui/headings";
import { Problem } from "@/components/ui/notice";
import type { AgentSettingsView } from "@/lib/features/agents/agent-settings-view";

function Confirmation({
  view: { agent, connected },
  onClose,
}: {
  view: AgentSettingsView;
  onClose(): void;
}): ReactNode {
  const [typed, setTyped] = useState("");
  const remove = useAction(async (agentId: string) => {
    const result = await removeAgentAction({ agentId });
    // It leaves at once, before this page asks again for an agent that is gone.
    if (!("error" in result)) await new Promise(() => location.assign("/"));
    return result;
  });
  return (
    <Dialog title={`Remove ${agent.name}?`} onClose={onClose}>
      <p>
        Its calls, knowledge, failures, repairs and versions are deleted from Regraft, and leave the statistics. That
        cannot be undone. The audit log and remembered patches stay.
      </p>
      {connected && (
        <p>
          Nothing changes in Dograh: the live version keeps answering calls, and Regraft can no longer roll it back.
        </p>
      )}
      <Labelled label="Type “remove” to confirm">
        {(control) => (
          <input {...control} autoComplete="off" value={typed} onChange={({ target }) => setTyped(target.value)} />
        )}
      </Labelled>
      <Problem error={remove.error} />
      <DialogButtons onCancel={onClose}>
        <Button
          look="danger"
          disabled={typed.trim().toLowerCase() !== "remove"}
          pending={remove.pending}
          onClick={() => remove.run(agent.id)}
        >
          Remove for good
        </Button>
      </DialogButtons>
    </Dialog>
  );
}

export function RemoveAgent({ view }: { view: AgentSettingsView }): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <Section title="Remove this agent">
      <div className="panel flex flex-wrap items-center justify-between gap-x-6 gap-y-2 border-bad/30 p-4">
        <p className="text-[13px] text-muted">
          Deletes its calls, knowledge, repairs and versions from Regraft. Nothing changes in Dograh.
        </p>
        <Button look="danger" onClick={() => setAsking(true)}>
          <Trash2 /> Remove the agent
        </Button>
      </div>
      {asking && <Confirmation view={view} onClose={() => setAsking(false)} />}
    </Section>
  );
}
