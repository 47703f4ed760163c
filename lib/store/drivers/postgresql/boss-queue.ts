import type pg from "pg";
import PgBoss from "pg-boss";
import { log } from "@/lib/base/log";
import type { Queries } from "@/lib/store/database";
import { rethrowPlainly } from "@/lib/store/drivers/storage-error";
import { ticketOf } from "@/lib/store/queue/claims";
import { ACTIVE } from "@/lib/store/queue/jobs";
import { LANES, laneOf, MOST_CUT_OFF, type Queue } from "@/lib/store/queue/queue";

/** The retries past `MOST_CUT_OFF` are for the worker that records the job as failed. */
const OPTIONS = {
  policy: "standard",
  expireInSeconds: 30,
  retryLimit: 2 * MOST_CUT_OFF,
  retentionMinutes: 14 * 24 * 60,
} as const;

/** pg-boss 10 counts expiry from a job's start and has no heartbeat, and the versions that have one need Node 22. */
const KEEP = `UPDATE pgboss.job SET started_on = now()
  WHERE name = $1 AND id = $2 AND state = 'active' AND started_on < now() - interval '1 second'`;

/**
 * A message keeps the options that it was sent with, and those of another policy may never be retried. A failed one
 * holds on to its id, which a running job needs. `resend` replaces both.
 */
const DROP_UNUSABLE = "DELETE FROM pgboss.job WHERE policy <> $1 OR state = 'failed'";

type BossQueue = Queue & {
  /** Sends the unfinished jobs that may have no message, as after a restore, since a backup holds only the rows. */
  resend(db: Queries): Promise<void>;
  stop(): Promise<void>;
};

/** Sets up a queue for each lane, which two processes must not do at once. */
export async function openBossQueue(pool: pg.Pool): Promise<BossQueue> {
  const executeSql = (text: string, values: unknown[]): Promise<pg.QueryResult> =>
    pool.query(text, values).catch(rethrowPlainly);
  const boss = new PgBoss({ db: { executeSql }, schedule: false, maintenanceIntervalSeconds: 3 });
  boss.on("error", (error) => log.warn("The job queue could not look for jobs whose worker has died.", { error }));
  await boss.start();
  for (const name of LANES) {
    await boss.createQueue(name, { name, ...OPTIONS });
    await boss.updateQueue(name, { name, ...OPTIONS });
  }
  await executeSql(DROP_UNUSABLE, [OPTIONS.policy]);
  return {
    async send(tx, { id, kind, status }, later) {
      const db: PgBoss.Db = {
        executeSql: async (text, values) => ({ rows: await tx.$queryRawUnsafe(text, ...values) }),
      };
      // A job that was handed back goes before those that have not begun.
      await boss.send(
        laneOf(kind),
        { id },
        { db, priority: Number(status === "running"), ...(later && { startAfter: 1 }) },
      );
    },
    async next(_db, lane) {
      // pg-boss swallows the query's error, which would make an outage look like an empty lane.
      let query: Promise<pg.QueryResult> | undefined;
      const db: PgBoss.Db = {
        executeSql(text, values) {
          query = executeSql(text, values);
          return query;
        },
      };
      const [message] = await boss.fetch<{ id: string }>(lane, { db, includeMetadata: true });
      await query;
      return message ? { id: message.id, lane, jobId: message.data.id, cutOff: message.retryCount } : null;
    },
    keep: async ({ lane, id }) => void (await executeSql(KEEP, [lane, id])),
    drop: ({ lane, id }) => boss.deleteJob(lane, id),
    arrivals: new EventTarget(),
    async resend(db) {
      for (const { id, kind, status, claim } of await db.job.findMany({
        where: ACTIVE,
        orderBy: { createdAt: "asc" },
      })) {
        // Under its ticket's id, a running job is sent only if that ticket is gone.
        await boss.send(laneOf(kind), { id }, status === "running" && claim ? { id: ticketOf(claim) } : {});
      }
    },
    stop: () => boss.stop({ graceful: false, close: false }),
  };
}
