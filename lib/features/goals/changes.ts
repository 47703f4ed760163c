import type { Queries } from "@/lib/store/database";
import { agentName } from "@/lib/store/queries/agents";
import { audit } from "@/lib/store/queries/audit";
import type { Version } from "@/lib/store/queries/versions";
import { liveVersion } from "@/lib/store/queries/versions";
/** Refuses in plain words when the agent was removed under a person's hands. */
export async function liveVersionOf(db: Queries, agentId: string): Promise<Version> {
  await agentName(db, agentId);
  return liveVersion(db, agentId);
}

export function auditChange(db: Queries, agentId: string, by: string, summary: string): Promise<void> {
  return audit(db, { kind: "settings", agentId, by, summary, path: `/agents/${agentId}/goals` });
}
