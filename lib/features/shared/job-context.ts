import { Refusal } from "@/lib/base/refusal";
import { type Models, openModels } from "@/lib/engine/models/open-models";
import type { Keys } from "@/lib/store/database";
import { unfenced } from "@/lib/store/drivers/sharing";
import { newestCallModel } from "@/lib/store/queries/calls";
import { mayReceive } from "@/lib/store/queries/recipients";
import type { Job, JobProgress } from "@/lib/store/queue/jobs";
import type { JobSettings } from "@/lib/store/settings/job-settings";
import { modelHost } from "@/lib/store/settings/outside-services";
import { openBudget, sharedPauses } from "./open-budget";

export type JobContext = Keys & {
  job: Job;
  settings: JobSettings;
  signal: AbortSignal;
  report(progress: Partial<JobProgress>): void;
  /** Stops the job for a fault that the engine would take for the model's. After an outage it is run again. */
  interrupt(cause: unknown): void;
};

/** Does the work, and answers with a note for the person when there is one. */
export type JobRunner = (context: JobContext) => Promise<string | null>;

/**
 * Opens the models for one job, within its limits. What they spend is saved as they go. A check whose models may not
 * see the calls goes on without a judge.
 */
export async function withModels<T>(context: JobContext, work: (models: Models) => Promise<T>): Promise<T> {
  const { job, settings, report } = context;
  const db = unfenced(context.db);
  const host = modelHost(settings);
  const isAllowed = await mayReceive(db, job.agentId, host);
  if (!isAllowed && job.kind !== "check") {
    throw new Refusal(
      `${host} may not receive this agent's transcripts. An admin can allow it in the agent's settings.`,
    );
  }
  const { budget, saved } = await openBudget(db, settings.limits, job, context.interrupt);
  const models = openModels(
    { ...settings.models, recordedModel: await newestCallModel(db, job.agentId) },
    {
      budget,
      pauses: sharedPauses(db),
      onProgress: (progress) => report({ model: progress.done < progress.total ? progress : null }),
    },
  );
  try {
    return await work(isAllowed ? models : Object.assign(models, { judge: null }));
  } finally {
    await models.close();
    await saved();
  }
}
