import { giveWay } from "@/lib/base/give-way";
import { log } from "@/lib/base/log";
import { explain } from "@/lib/base/refusal";
import { pause, withOwnSignal } from "@/lib/base/signals";
import { memoryOf } from "@/lib/features/shared/shared-memory";
import type { Database, Keys } from "@/lib/store/database";
import { type ClaimedJob, claimJob, finishJob, releaseClaim } from "@/lib/store/queue/claims";
import { LANES, type Lane } from "@/lib/store/queue/queue";
import type { JobSettings } from "@/lib/store/settings/job-settings";
import { isNews, type Outcome, runJob } from "./run-job";

type Worker = {
  /** Leaves unfinished jobs as they are, for another worker or the next start to resume. */
  stop(): Promise<void>;
};

const POLL_MS = 300;
const CATCH_UP_MS = 30_000;
const LONGEST_PAUSE_MS = 30_000;

async function record(db: Database, job: ClaimedJob, outcome: Outcome): Promise<void> {
  if (outcome.status === "unfinished") await releaseClaim(db, job, outcome.last);
  else if ((await finishJob(db, job, outcome.status, outcome.message)) && (isNews(job) || outcome.status === "failed"))
    log.info("A job has ended.", { job: job.id, kind: job.kind, status: outcome.status });
}

/** Another process's jobs show at the next look, and this one's own at once. */
function untilArrival({ queue }: Database, lane: Lane, stop: AbortSignal): Promise<unknown> {
  return withOwnSignal(stop, async (own) => {
    const over = new AbortController();
    const arrive = (): void => over.abort();
    // Node 20 may collect the remover that a listener's `signal` stands for, and the listener then stays.
    queue.arrivals.addEventListener(lane, arrive);
    await pause(POLL_MS, AbortSignal.any([own, over.signal]));
    queue.arrivals.removeEventListener(lane, arrive);
  });
}

/** While the database is away or full, it keeps the outcome in hand and tries again, ever more slowly. */
async function runLane(keys: Keys, lane: Lane, settings: () => Promise<JobSettings>, stop: AbortSignal): Promise<void> {
  let troubles = 0;
  let inHand: { job: ClaimedJob; outcome: Outcome } | null = null;
  while (!stop.aborted) {
    try {
      if (!inHand) {
        await giveWay();
        const job = await claimJob(keys.db, lane);
        inHand = job && { job, outcome: await withOwnSignal(stop, (own) => runJob(keys, job, settings, own)) };
      }
      if (inHand) {
        const { job, outcome } = inHand;
        await record(keys.db, job, outcome);
        inHand = null;
        if (outcome.status === "unfinished" && outcome.trouble) throw outcome.trouble;
      } else await untilArrival(keys.db, lane, stop);
      troubles = 0;
    } catch (error) {
      log.error("Jobs are held up.", { lane, problem: explain(error) });
      await pause(Math.min(2 * POLL_MS * 2 ** troubles++, LONGEST_PAUSE_MS), stop);
    }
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
    await pause(CATCH_UP_MS, stopping);
  }
}

/** Works through the jobs in the database. */
export function startWorker(keys: Keys, settings: () => Promise<JobSettings>): Worker {
  const { db } = keys;
  const stopping = new AbortController();
  const lanes = LANES.map((lane) => runLane(keys, lane, settings, stopping.signal));
  const indexing = keepIndexCurrent(db, settings, stopping.signal);
  return {
    async stop(): Promise<void> {
      stopping.abort();
      await Promise.all([...lanes, indexing]);
    },
  };
}
