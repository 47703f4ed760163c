import { giveWay } from "@/lib/base/give-way";
import { Refusal } from "@/lib/base/refusal";
import { recordedIn } from "@/lib/engine/calls/own-model";
import { isDownloaded } from "@/lib/engine/models/built-in/model-file";
import { BUILT_IN_MODEL } from "@/lib/engine/models/built-in/model-source";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import { readsCalls } from "@/lib/engine/models/claim-model";
import { type Models, openModels } from "@/lib/engine/models/open-models";
import { usesEndpoint } from "@/lib/engine/models/settings";
import type { Keys } from "@/lib/store/database";
import { newestRealCall } from "@/lib/store/queries/calls";
import { involvesExample } from "@/lib/store/queries/examples";
import { mayReceive } from "@/lib/store/queries/recipients";
import type { Job, JobProgress } from "@/lib/store/queue/jobs";
import type { JobSettings } from "@/lib/store/settings/job-settings";
import { modelHost } from "@/lib/store/settings/outside-services";
import { unfenced } from "@/lib/store/sharing";
import { openBudget, sharedPauses } from "./open-budget";

export type JobContext = Keys & {
  job: Job;
  settings: JobSettings;
  signal: AbortSignal;
  report(progress: Partial<JobProgress>): void;
  /** Stops the job for a fault that the engine would take for the model's. After an outage it is run again. */
  interrupt(cause: unknown): void;
  /** Long work calls it once it has saved some. It throws when other agents have waited enough, and the job runs again after theirs. */
  offerTurn(): Promise<void>;
};

/** Ends a run and leaves its job unfinished, to begin again after those that wait. */
export class RunAgain extends Error {}

/** Does the work, and answers with a note for the person when there is one. */
export type JobRunner = (context: JobContext) => Promise<string | null>;

/** The built-in model judges the examples where it plays them, but a check alone is no reason to download it. */
async function isJudgedAsAnExample({ db, job, settings: { models } }: JobContext): Promise<boolean> {
  const isAtHand = job.kind !== "check" || isDownloaded(models, BUILT_IN_MODEL);
  return !usesEndpoint(models) && isAtHand && (await involvesExample(db, [job.agentId]));
}

/**
 * Opens the models for one job, within its limits. What they spend is saved as they go. A check whose models may not
 * see the calls goes on without their judge.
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
  // Asked again for every request, since the answer can change under a job: an example may get its first real call.
  const guarded = (model: ChatModel): ChatModel => ({
    name: model.name,
    concurrency: model.concurrency,
    async complete(request, signal) {
      const halt = await mayReceive(db, job.agentId, host).then(
        (may) => (may ? null : new RunAgain()),
        (error: unknown) => error,
      );
      // A reply can arrive in the middle of a page, which should not wait for all that follows from it.
      if (!halt) return model.complete(request, signal).finally(giveWay);
      context.interrupt(halt);
      throw halt;
    },
  });
  const { budget, saved } = await openBudget(db, settings.limits, job, context.interrupt);
  const builtInJudge = settings.models.builtInJudge || (await isJudgedAsAnExample(context));
  const models = openModels(
    { ...settings.models, builtInJudge, ...recordedIn(await newestRealCall(db, job.agentId)) },
    {
      budget,
      pauses: sharedPauses(db),
      onProgress: (progress) => report({ model: progress.done < progress.total ? progress : null }),
    },
  );
  try {
    const { agent, judge, proposer } = models;
    const roles = {
      agent: guarded(agent),
      judge: readsCalls(judge) ? (isAllowed ? guarded(judge) : null) : judge,
      proposer: proposer && guarded(proposer),
    };
    return await work(Object.assign(models, roles));
  } finally {
    await models.close();
    await saved();
  }
}
