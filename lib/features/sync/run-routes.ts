import { Refusal } from "@/lib/base/refusal";
import { routeAgreement } from "@/lib/engine/gate/route-agreement";
import { type JobContext, withModels } from "@/lib/features/shared/job-context";
import { agentToReplay } from "@/lib/features/shared/stored-knowledge";
import { BATCH_SIZE } from "@/lib/store/batches";
import { agentModelOf } from "@/lib/store/queries/agent-model";
import { storedCalls } from "@/lib/store/queries/calls";
import { versionById } from "@/lib/store/queries/versions";

/** Measures the model that plays a connected agent on the latest real calls, with the version that they ran. */
export function runRoutes(context: JobContext): Promise<null> {
  const { db, job, settings, signal } = context;
  const { agentId } = job;
  return withModels(context, async (models) => {
    const latest = await db.call.findMany({
      where: { agentId, simulated: false },
      select: { id: true, versionId: true },
      orderBy: { startedAt: "desc" },
      take: BATCH_SIZE,
    });
    const versionId = latest[0]?.versionId;
    if (!versionId) throw new Refusal("There is no real call to compare with yet.");
    const stored = await storedCalls(db, { versionId, id: { in: latest.map(({ id }) => id) } });
    const agent = await agentToReplay(context, await versionById(db, versionId));
    const calls = stored.map(({ call }) => call);
    const measured = await routeAgreement(agent, calls, models.agent, signal);
    if (measured.turns === 0)
      throw new Refusal("No turn of the latest calls had a route to choose and could be played.");
    const routes = JSON.stringify({ ...measured, model: await agentModelOf(db, agentId, settings.models) });
    await db.dograhLink.updateMany({ where: { agentId }, data: { routes } });
    return null;
  });
}
