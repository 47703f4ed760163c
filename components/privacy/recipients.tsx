import Link from "next/link";
import type { ReactNode } from "react";
import { setRecipientAction } from "@/app/actions/privacy";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { Section } from "@/components/ui/headings";
import { Problem } from "@/components/ui/notice";
import { Switch } from "@/components/ui/switch";
import type { AgentRecipients, Service } from "@/lib/features/privacy/privacy-view";

const USES: Record<Service["use"], string> = {
  models: "The models: whole transcripts, to judge and replay them.",
  "second opinion": "Guild: a few turns, masked, for a second opinion.",
  unused: "Not set up at present.",
};

export function RecipientList({ agent }: { agent: AgentRecipients }): ReactNode {
  const { id: agentId, services, senso, dograh } = agent;
  const save = useAction(setRecipientAction);
  const mayChange = useCan("administer");
  return (
    <div className="min-w-0 space-y-3">
      {services.map(({ host, use, allowed }) => (
        <Switch
          key={use + host}
          label={host}
          hint={USES[use]}
          checked={allowed}
          disabled={!mayChange}
          onChange={(next) => save.run({ agentId, host, allowed: next })}
        />
      ))}
      <div className="space-y-1 text-[13px] text-muted empty:hidden">
        {senso && (
          <p>
            Senso gets callers' questions.{" "}
            <Link href={`/agents/${agentId}/knowledge`} className="link">
              Change that under Knowledge
            </Link>
            .
          </p>
        )}
        {dograh && <p>Its own Dograh at {dograh} gets the lookups that a replay makes.</p>}
        {services.length === 0 && !senso && !dograh && <p>No outside service. Its transcripts stay on this machine.</p>}
      </div>
      <Problem error={save.error} />
    </div>
  );
}

export function RecipientsSection({ agentId }: { agentId: string }): ReactNode {
  const agent = useView("recipients", { agentId }).data?.[0];
  return (
    agent && (
      <Section title="Who may receive its transcripts">
        <div className="panel p-4">
          <RecipientList agent={agent} />
        </div>
      </Section>
    )
  );
}
