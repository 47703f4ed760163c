import { log } from "@/lib/base/log";
import { explain } from "@/lib/base/refusal";
import { pause } from "@/lib/base/signals";
import { RunAgain } from "@/lib/features/shared/job-context";
import { JOBS } from "@/lib/server/features";
import type { Keys } from "@/lib/store/database";
import { StorageError } from "@/lib/store/drivers/storage-error";
import { type ClaimedJob, othersWait, renewClaim } from "@/lib/store/queue/claims";
import type { JobProgress } from "@/lib/store/queue/jobs";
import type { JobSettings } from "@/lib/store/settings/job-settings";
import { ClaimLost, sharingOf } from "@/lib/store/sharing";

const HEARTBEAT_MS = 300;
/** A lane runs one job at a time, so a long one lets other agents' go first this often. */
const TURN_MS = 30_000;

/** An unfinished job is run again. `trouble` is the database's fault that cut it short, and `last` puts it behind those that wait. */
export type Outcome =
  { status: "done" | "failed"; message: string | null } | { status: "unfinished"; trouble?: StorageError; last?: true };

const STOPPED: Outcome = { status: "unfinished" };

/** Every connected agent is polled twice a minute, which would drown the rest of the log. */
export const isNews = ({ kind }: ClaimedJob): boolean => kind !== "sync";

function outcomeAfter(cause: unknown): Outcome {
  if (cause instanceof StorageError) return { status: "unfinished", trouble: cause };
  if (cause instanceof RunAgain) return { status: "unfinished", last: true };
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
  const begun = Date.now();
  const run = new AbortController();
  const progress: JobProgress = { work: null, model: null };
  const heartbeat = beat(keys, job, progress, run);
  const signal = AbortSignal.any([run.signal, stopping]);
  if (isNews(job)) log.info("A job has started.", { job: job.id, kind: job.kind, agent: job.agentId });
  try {
    const message = await JOBS[job.kind]({
      db: sharingOf(keys.db)?.fenced(job.claim) ?? keys.db,
      secret: keys.secret,
      job,
      settings: await settings(),
      signal,
      report: (update) => void Object.assign(progress, update),
      interrupt: (cause) => run.abort(cause),
      async offerTurn() {
        if (Date.now() - begun > TURN_MS && (await othersWait(keys.db, job))) run.abort(new RunAgain());
        signal.throwIfAborted();
      },
    });
    return run.signal.aborted ? outcomeAfter(run.signal.reason) : { status: "done", message };
  } catch (error) {
    return stopping.aborted ? STOPPED : outcomeAfter(run.signal.reason ?? error);
  } finally {
    run.abort();
    await heartbeat;
  }
}
