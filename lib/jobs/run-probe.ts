import { probeAgent } from "@/lib/probe/probe-agent";
import { Refusal } from "@/lib/server/refusal";
import { liveVersion } from "@/lib/store/versions";
import { type JobContext, withModels } from "./job-context";
import { saveProbeCalls } from "./save-probe-calls";
import { startCheck } from "./start-jobs";
import { agentToReplay } from "./stored-knowledge";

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
