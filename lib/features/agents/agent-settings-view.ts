import type { ToolSample } from "@/lib/engine/replay/agent";
import { type WorkflowWarning, workflowWarnings } from "@/lib/engine/workflow/warnings";
import type { Queries } from "@/lib/store/database";
import { setupOf } from "@/lib/store/queries/agents";
import { findVersion } from "@/lib/store/queries/versions";

export type AgentSettingsView = {
  agent: { id: string; name: string; client: string | null };
  connected: boolean;
  sampleRate: number;
  toolSamples: ToolSample[];
  /** The names that the model calls its tools by. */
  toolNames: string[];
};

export async function agentSettingsView(db: Queries, { id }: { id: string }): Promise<AgentSettingsView | null> {
  const row = await db.agent.findUnique({
    where: { id },
    select: { name: true, client: true, link: { select: { agentId: true } } },
  });
  if (!row) return null;
  const { sampleRate, toolSamples, tools } = await setupOf(db, id);
  const agent = { id, name: row.name, client: row.client };
  return { agent, connected: row.link !== null, sampleRate, toolSamples, toolNames: tools.map(({ name }) => name) };
}

export async function warningsView(db: Queries, { id }: { id: string }): Promise<WorkflowWarning[] | null> {
  const live = await findVersion(db, { agentId: id });
  return live && workflowWarnings(live.workflow, (await setupOf(db, id)).tools);
}
