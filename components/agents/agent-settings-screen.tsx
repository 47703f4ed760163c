"use client";

import type { ReactNode } from "react";
import { renameAgentAction } from "@/app/actions/agent-settings";
import { groupAgentAction } from "@/app/actions/team";
import { useView } from "@/components/data/use-view";
import { RecipientsSection } from "@/components/privacy/recipients";
import { LockedPassages } from "@/components/repair/locked-passages";
import { useCan } from "@/components/shell/person";
import { Section } from "@/components/ui/headings";
import { LoadProblem } from "@/components/ui/notice";
import type { AgentSettingsView } from "@/lib/features/agents/agent-settings-view";
import { RemoveAgent } from "./remove-agent";
import { SampleRate } from "./sample-rate";
import { SamplesSection } from "./samples-section";
import { SavedField } from "./saved-field";

export function AgentSettingsScreen({ initial }: { initial: AgentSettingsView }): ReactNode {
  const agentId = initial.agent.id;
  const loaded = useView("agentSettings", { id: agentId }, { initial });
  const view = loaded.data;
  const [administers, invites] = [useCan("administer"), useCan("invite")];
  return (
    <div className="max-w-4xl space-y-6">
      <LoadProblem of={loaded} />
      <Section title="General">
        <div className="panel divide-y">
          <SavedField
            label="Name"
            hint={`What Regraft calls it. Its name in Dograh stays.${administers ? "" : " An admin can change this."}`}
            value={view.agent.name}
            allowed={administers}
            onSave={(name) => renameAgentAction({ agentId, name })}
          />
          <SavedField
            label="Client"
            hint={`People invited for one client see only that client's agents. ${invites ? "Empty means none." : "The owner can change this."}`}
            value={view.agent.client ?? ""}
            allowed={invites}
            onSave={(client) => groupAgentAction({ agentId, client: client.trim() || null })}
          />
          <SampleRate agentId={agentId} rate={view.sampleRate} />
        </div>
      </Section>
      <SamplesSection view={view} />
      <LockedPassages agentId={agentId} />
      <RecipientsSection agentId={agentId} />
      {administers && <RemoveAgent view={view} />}
    </div>
  );
}
