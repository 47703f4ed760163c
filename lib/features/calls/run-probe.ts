import { Refusal } from "@/lib/base/refusal";
import type { Call } from "@/lib/engine/calls/call";
import { probeAgent } from "@/lib/engine/probe/probe-agent";
import { type JobContext, withModels } from "@/lib/features/shared/job-context";
import { agentToReplay } from "@/lib/features/shared/stored-knowledge";
import { saveCalls } from "@/lib/store/queries/save-calls";
import { liveVersion } from "@/lib/store/queries/versions";
import { startCheck } from "./start-check";

/** Asks the live version about its knowledge, and hands the calls on to be checked. */
export function runProbe(context: JobContext): Promise<string | null> {
  const { db, job, signal, report } = context;
  return withModels(context, async (models) => {
    const live = await liveVersion(db, job.agentId);
    const agent = await agentToReplay(context, live);
    const { calls, problems } = await probeAgent(agent, models.agent, {
      signal,
      onProgress: (done, total) => report({ work: { done, total }, model: null }),
    });
    if (calls.length === 0) throw new Refusal(problems[0] ?? "The knowledge holds nothing to ask about.");
    await saveProbeCalls(context, calls, live.id);
    await startCheck(db, job.agentId);
    return problems.length > 0 ? `Not every question was answered. ${problems[0]}` : null;
  });
}

/**
 * Saves a job's simulated calls, and answers with their ids. They are dated by the job, so a run that follows a crash
 * finds the first run's calls, and adds none although the model may have answered differently.
 */
export async function saveProbeCalls({ db, job }: JobContext, calls: Call[], versionId: string): Promise<number[]> {
  const { agentId, createdAt: startedAt } = job;
  const kept = await db.call.findMany({ where: { agentId, startedAt, simulated: true }, select: { id: true } });
  const dated = calls.map((call) => ({ ...call, startedAt: startedAt.toISOString() }));
  return (kept.length > 0 ? kept : await saveCalls(db, agentId, dated, versionId)).map(({ id }) => id);
}
