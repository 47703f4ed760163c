import { readKnowledge } from "@/lib/knowledge/read-knowledge";
import { type Models, openModels } from "@/lib/models/open-models";
import { createJudge } from "@/lib/oracle/create-judge";
import type { Judge } from "@/lib/oracle/verdict";
import type { Agent } from "@/lib/replay/agent";
import type { JobSettings } from "@/lib/server/settings";
import { documentsOf, toolsOf } from "@/lib/store/agents";
import { newestCallModel } from "@/lib/store/calls";
import type { Database } from "@/lib/store/database";
import type { Job, JobProgress } from "@/lib/store/jobs";

export type JobContext = {
  db: Database;
  job: Job;
  settings: JobSettings;
  signal: AbortSignal;
  report(progress: Partial<JobProgress>): void;
};

/** Does the work, and answers with a note for the person when there is one. */
export type JobRunner = (context: JobContext) => Promise<string | null>;

type Engine = { parts: Omit<Agent, "workflow">; models: Models; judge: Judge };

/** Opens the models and the agent's knowledge for one job. `spent` is what earlier runs of it took from the limit. */
export async function withEngine<T>(
  context: JobContext,
  spent: number,
  work: (engine: Engine) => Promise<T>,
): Promise<T> {
  const { db, job, settings, report } = context;
  const knowledge = await readKnowledge(await documentsOf(db, job.agentId));
  const parts = { knowledge, tools: await toolsOf(db, job.agentId) };
  const models = openModels(
    { ...settings.models, recordedModel: await newestCallModel(db, job.agentId) },
    {
      maxRequests: Math.max(0, settings.maxRequests - spent),
      onProgress: (progress) => report({ model: progress.done < progress.total ? progress : null }),
    },
  );
  try {
    return await work({ parts, models, judge: createJudge(knowledge, models.judge) });
  } finally {
    await models.close();
  }
}
