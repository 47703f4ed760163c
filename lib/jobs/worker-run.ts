import { pause } from "@/lib/input/signals";
import type { JobSettings } from "@/lib/server/job-settings";
import type { Keys } from "@/lib/server/keys";
import { log } from "@/lib/server/log";
import { explain } from "@/lib/server/refusal";
import { type ClaimedJob, renewClaim } from "@/lib/store/claims";
import type { JobProgress } from "@/lib/store/jobs";
import { ClaimLost, sharingOf } from "@/lib/store/sharing";
import { StorageError } from "@/lib/store/storage-error";
import { RUNNERS } from "./runners";

const HEARTBEAT_MS = 300;

/** An unfinished job is run again. `trouble` is the database's fault that cut it short. */
export type Outcome =
  { status: "done" | "failed"; message: string | null } | { status: "unfinished"; trouble: StorageError | null };

const STOPPED: Outcome = { status: "unfinished", trouble: null };

/** Every connected agent is polled twice a minute, which would drown the rest of the log. */
export const isNews = ({ kind }: ClaimedJob): boolean => kind !== "sync";

function outcomeAfter(cause: unknown): Outcome {
  if (cause instanceof StorageError) return { status: "unfinished", trouble: cause };
  return cause instanceof ClaimLost ? STOPPED : { status: "failed", message: explain(cause) };
}

/** A job that was cancelled or taken over takes no more progress. That is how the work learns of it. */
async function beat({ db }: Keys, job: ClaimedJob, progress: JobProgress, run: AbortController): Promise<void> {
  while (await pause(HEARTBEAT_MS, run.signal)) {
    // The work meets an outage in its own queries, and may well outlast a short one.
    if (!(await renewClaim(db, job, progress).catch(() => true))) run.abort(new ClaimLost());
  }
}

/** Runs a claimed job, and keeps the claim meanwhile. */
export async function runJob(
  keys: Keys,
  job: ClaimedJob,
  settings: () => Promise<JobSettings>,
  stopping: AbortSignal,
): Promise<Outcome> {
  const run = new AbortController();
  const progress: JobProgress = { work: null, model: null };
  const heartbeat = beat(keys, job, progress, run);
  const signal = AbortSignal.any([run.signal, stopping]);
  if (isNews(job)) log.info("A job has started.", { job: job.id, kind: job.kind, agent: job.agentId });
  try {
    const message = await RUNNERS[job.kind]({
      db: sharingOf(keys.db)?.fenced(job.claim) ?? keys.db,
      secret: keys.secret,
      job,
      settings: await settings(),
      signal,
      report: (update) => void Object.assign(progress, update),
      interrupt: (cause) => run.abort(cause),
    });
    return run.signal.aborted ? outcomeAfter(run.signal.reason) : { status: "done", message };
  } catch (error) {
    return stopping.aborted ? STOPPED : outcomeAfter(run.signal.reason ?? error);
  } finally {
    run.abort();
    await heartbeat;
  }
}
