import { randomUUID } from "node:crypto";
import type { Prisma } from "@/lib/store/generated/client";
import { BEHIND_A_CHECK } from "@/lib/store/queue/claims";
import { kindsIn, type Queue } from "@/lib/store/queue/queue";

/** One process holds the file, so whatever is claimed when it opens was cut off. */
export const FREE_CLAIMS = `UPDATE "Job" SET claim = NULL, "cutOff" = "cutOff" + 1 WHERE status = 'running' AND claim IS NOT NULL`;

const WAITING = {
  status: { in: ["queued", "running"] },
  OR: [
    { status: "queued", NOT: BEHIND_A_CHECK },
    { status: "running", claim: null },
  ],
} satisfies Prisma.JobWhereInput;

/** The jobs' own rows are the queue, so there is nothing to send, keep or drop. */
export function rowQueue(): Queue {
  const nothing = async (): Promise<void> => {};
  return {
    async next(db, lane) {
      const where = { kind: { in: kindsIn(lane) }, ...WAITING };
      const job = await db.job.findFirst({ where, select: { id: true, cutOff: true }, orderBy: { createdAt: "asc" } });
      return job && { id: randomUUID(), lane, jobId: job.id, cutOff: job.cutOff };
    },
    send: nothing,
    keep: nothing,
    drop: nothing,
    arrivals: new EventTarget(),
  };
}
