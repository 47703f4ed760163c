import { endpointOf } from "@/lib/engine/models/endpoint/endpoint";
import type { Keys, Queries } from "@/lib/store/database";
import type { CallStatus } from "@/lib/store/generated/enums";
import { fixedAgentModel } from "@/lib/store/queries/agent-model";
import { RATED } from "@/lib/store/queries/call-counts";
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

async function firstCallOf(db: Queries, agentId: string): Promise<ImportedAgent["firstCall"]> {
  for (const status of SHOWN_FIRST) {
    const select = { id: true, opening: true };
    const call = await db.call.findFirst({ where: { agentId, status }, select, orderBy: { startedAt: "desc" } });
    if (call) return { ...call, status };
  }
  return null;
}

/** How far each agent of a connection is on the way to its first checked call. */
export async function importView(db: Queries, id: string): Promise<ImportedAgent[] | null> {
  const [connection] = await connectionsView(db, id);
  if (!connection) return null;
  const documented = await db.document.groupBy({ by: ["agentId"] });
  return Promise.all(
    connection.links.map(async (link) => {
      const { agentId } = link;
      const check = await db.job.findFirst({ where: { agentId, kind: "check" }, orderBy: { createdAt: "desc" } });
      return {
        ...link,
        hasKnowledge: documented.some((group) => group.agentId === agentId),
        isChecking: isActive(check),
        checkNote: check?.message ?? null,
        firstCall: await firstCallOf(db, agentId),
      };
    }),
  );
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
