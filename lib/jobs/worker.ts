import { setTimeout } from "node:timers/promises";
import type { JobSettings } from "@/lib/server/job-settings";
import type { Keys } from "@/lib/server/keys";
import { explain } from "@/lib/server/refusal";
import type { Database } from "@/lib/store/database";
import { claimJob, endJob, type Job, type JobProgress, saveProgress } from "@/lib/store/jobs";
import { LANES, RUNNERS } from "./runners";
import { memoryOf } from "./shared-memory";

type Worker = {
  /** Leaves unfinished jobs as they are, for the next start to resume. */
  stop(): Promise<void>;
};

const POLL_MS = 300;
const CATCH_UP_MS = 30_000;

async function runJob(
  { db, secret }: Keys,
  job: Job,
  settings: () => Promise<JobSettings>,
  stopping: AbortSignal,
): Promise<void> {
  const abort = new AbortController();
  const progress: JobProgress = { work: null, model: null };
  const report = (update: Partial<JobProgress>): void => void Object.assign(progress, update);
  // A cancelled job's row has ended, and takes no more progress. That is how the work learns of it.
  const heartbeat = setInterval(() => {
    saveProgress(db, job.id, progress).then((active) => active || abort.abort(), console.error);
  }, POLL_MS);
  const signal = AbortSignal.any([abort.signal, stopping]);
  try {
    const note = await RUNNERS[job.kind]({ db, secret, job, settings: await settings(), signal, report });
    await endJob(db, job.id, "done", note);
  } catch (error) {
    if (!signal.aborted) await endJob(db, job.id, "failed", explain(error));
  } finally {
    clearInterval(heartbeat);
  }
}

/** The embedded index needs none of this: a repair brings it up to date, so starting up loads no model. */
async function keepIndexCurrent(
  db: Database,
  settings: () => Promise<JobSettings>,
  stopping: AbortSignal,
): Promise<void> {
  while (!stopping.aborted) {
    try {
      const current = await settings();
      if (current.index && current.index().kind !== "embedded") await memoryOf(db, current).catchUp();
    } catch (error) {
      // A setting that cannot be read is reported by the next job that needs it.
      explain(error);
    }
    await setTimeout(CATCH_UP_MS, null, { signal: stopping }).catch(() => {});
  }
}

/** Works through the jobs in the database. Their rows are the only queue. */
export function startWorker(keys: Keys, settings: () => Promise<JobSettings>): Worker {
  const { db } = keys;
  const stopping = new AbortController();
  const lanes = LANES.map(async (kinds) => {
    while (!stopping.signal.aborted) {
      try {
        const job = await claimJob(db, kinds);
        await (job ? runJob(keys, job, settings, stopping.signal) : setTimeout(POLL_MS));
      } catch (error) {
        // The database is refusing writes, as on a full disk. The rows still hold the work.
        console.error(error);
        await setTimeout(10 * POLL_MS);
      }
    }
  });
  const indexing = keepIndexCurrent(db, settings, stopping.signal);
  return {
    async stop(): Promise<void> {
      stopping.abort();
      await Promise.all([...lanes, indexing]);
    },
  };
}
