import { endpointOf } from "@/lib/engine/models/endpoint/endpoint";
import type { Keys, Queries } from "@/lib/store/database";
import type { CallStatus } from "@/lib/store/generated/enums";
import { fixedAgentModel } from "@/lib/store/queries/agent-model";
import { RATED } from "@/lib/store/queries/call-counts";
import { newestIds } from "@/lib/store/queries/select-among";
import { isActive } from "@/lib/store/queue/jobs";
import { modelSettings } from "@/lib/store/settings/job-settings";
import { modelHost } from "@/lib/store/settings/outside-services";
import { connectionsView, type LinkView } from "./connections-view";

export type ImportedAgent = LinkView & {
  hasKnowledge: boolean;
  isChecking: boolean;
  /** Why checking stopped short. */
  checkNote: string | null;
  /** The latest call with a wrong answer, or else the latest that is checked. */
  firstCall: { id: number; opening: string; status: CallStatus } | null;
};

const SHOWN_FIRST = [...RATED, "nothing_to_check", "inconclusive"] as const;

async function firstCallsOf(db: Queries, agentIds: string[]): Promise<Map<string, ImportedAgent["firstCall"]>> {
  const found = new Map<string, ImportedAgent["firstCall"]>();
  for (const status of SHOWN_FIRST) {
    const lacking = agentIds.filter((id) => !found.has(id));
    const ids = await newestIds(db, lacking, "Call", `status = '${status}'`);
    const select = { id: true, agentId: true, opening: true };
    for (const { agentId, ...call } of await db.call.findMany({ where: { id: { in: ids.map(Number) } }, select }))
      found.set(agentId, { ...call, status });
  }
  return found;
}

/** How far each agent of a connection is on the way to its first checked call. */
export async function importView(db: Queries, id: string): Promise<ImportedAgent[] | null> {
  const [connection] = await connectionsView(db, id);
  if (!connection) return null;
  const agentIds = connection.links.map(({ agentId }) => agentId);
  const documented = await db.document.groupBy({ by: ["agentId"] });
  const checks = await db.job.findMany({
    where: { id: { in: await newestIds(db, agentIds, "Job", "kind = 'check'") } },
  });
  const firstCalls = await firstCallsOf(db, agentIds);
  return connection.links.map((link) => {
    const { agentId } = link;
    const check = checks.find((job) => job.agentId === agentId) ?? null;
    return {
      ...link,
      hasKnowledge: documented.some((group) => group.agentId === agentId),
      isChecking: isActive(check),
      checkNote: check?.message ?? null,
      firstCall: firstCalls.get(agentId) ?? null,
    };
  });
}

/** `name` is null while each agent is played by the model that its runs name. `host` is null for this machine. */
export type ReplayModelView = { name: string | null; host: string | null; provider?: string };

export async function replayModelView(keys: Keys): Promise<ReplayModelView> {
  const settings = await modelSettings(keys);
  return {
    name: fixedAgentModel(settings.models) ?? null,
    host: modelHost(settings),
    provider: endpointOf(settings.models).provider,
  };
}
