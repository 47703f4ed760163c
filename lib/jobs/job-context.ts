import { type Models, openModels } from "@/lib/models/open-models";
import type { JobSettings } from "@/lib/server/settings";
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

/** Opens the models for one job. `spent` is what earlier runs of it took from the limit. */
export async function withModels<T>(
  context: JobContext,
  spent: number,
  work: (models: Models) => Promise<T>,
): Promise<T> {
  const { db, job, settings, report } = context;
  const models = openModels(
    { ...settings.models, recordedModel: await newestCallModel(db, job.agentId) },
    {
      maxRequests: Math.max(0, settings.maxRequests - spent),
      onProgress: (progress) => report({ model: progress.done < progress.total ? progress : null }),
    },
  );
  try {
    return await work(models);
  } finally {
    await models.close();
  }
}
