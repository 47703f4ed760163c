import type pg from "pg";
import PgBoss from "pg-boss";
import { log } from "@/lib/base/log";
import type { Messages } from "@/lib/store/drivers/sharing";
import { rethrowPlainly } from "@/lib/store/drivers/storage-error";
import { LANES } from "@/lib/store/queue/lanes";

/** One message waits for each job at most. It is never retried: a row that nobody holds is announced again. */
const QUEUE = { policy: "short", retryLimit: 0, expireInSeconds: 60, retentionMinutes: 60 } as const;

/** Sets up a queue for each lane, which two processes must not do at once. */
export async function openBoss(pool: pg.Pool): Promise<Messages & { stop(): Promise<void> }> {
  const boss = new PgBoss({
    db: { executeSql: (text, values) => pool.query(text, values).catch(rethrowPlainly) },
    schedule: false,
  });
  boss.on("error", (error) => log.warn("The job queue could not tidy up.", { error }));
  await boss.start();
  for (const name of LANES) await boss.createQueue(name, { name, ...QUEUE });
  return {
    async announce(queue, jobIds) {
      for (const id of jobIds) await boss.send(queue, { id }, { singletonKey: id });
    },
    async receive(queue) {
      const [message] = await boss.fetch<{ id: string }>(queue);
      if (message) await boss.deleteJob(queue, message.id);
      return message?.data.id ?? null;
    },
    stop: () => boss.stop({ graceful: false, close: false }),
  };
}
