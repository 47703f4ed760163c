import type { ReactNode } from "react";
import { setRecipientAction } from "@/app/actions/privacy";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { Button, ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { AgentRecipients } from "@/lib/features/privacy/privacy-view";

/** Shown while the models are outside this machine and may not see the calls of some of these agents. */
function NotAllowed({ agents = [] }: { agents?: AgentRecipients[] }): ReactNode {
  const waiting = agents.flatMap(({ id: agentId, name, services }) =>
    services.flatMap(({ use, host, allowed }) => (use === "models" && !allowed ? { agentId, name, host } : [])),
  );
  const allow = useAction(async () => {
    for (const { agentId, host } of waiting) {
      const result = await setRecipientAction({ agentId, host, allowed: true, checkAgain: true });
      if ("error" in result) return result;
    }
    return { value: null };
  });
  const mayAllow = useCan("administer");
  const [first, second] = waiting;
  if (!first) return null;
  const buttons = (
    <div className="flex flex-wrap gap-2">
      {second && <ButtonLink href="/settings/privacy">Choose agents</ButtonLink>}
      <Button pending={allow.pending} onClick={() => allow.run(undefined)}>
        Allow{second && " for all"}, and check the calls again
      </Button>
    </div>
  );
  return (
    <Notice tone={allow.error ? "bad" : "warn"} action={mayAllow && buttons}>
      The models at {first.host} are not allowed to receive the transcripts of{" "}
      {second ? `${waiting.length} agents` : first.name}. Until {mayAllow ? "you allow" : "an admin allows"} it, only
      values are checked and nothing is replayed. {allow.error}
    </Notice>
  );
}

export function ModelsNotAllowed({ agentId }: { agentId: string }): ReactNode {
  return <NotAllowed agents={useView("recipients", { agentId }).data} />;
}

/** For every agent, where the models are chosen. */
export function AllowModels(): ReactNode {
  return <NotAllowed agents={useView("privacy", {}).data?.agents} />;
}
