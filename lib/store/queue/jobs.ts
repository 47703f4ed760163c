import type { Database, Queries, Transaction } from "@/lib/store/database";
import type { Job, JobKind, JobStatus, Prisma } from "@/lib/store/generated/client";
import type { Stored } from "@/lib/store/stored/stored";
import { laneOf } from "./queue";

export type { Job, JobKind };

export type JobProgress = Stored<"jobProgress">;

export const ACTIVE = { status: { in: ["queued", "running"] } } satisfies Prisma.JobWhereInput;

export function isActive(job: { status: JobStatus } | null | undefined): boolean {
  return job?.status === "queued" || job?.status === "running";
}

/** Every row that becomes a waiting job goes through here, in the transaction that writes it. */
export async function send(tx: Transaction, job: Pick<Job, "id" | "kind" | "status">): Promise<void> {
  await tx.queue.send(tx, job);
  tx.queue.arrivals.dispatchEvent(new Event(laneOf(job.kind)));
}

/** Does nothing when a job with the same `activeKey` has not ended. */
export async function enqueue(tx: Transaction, data: Prisma.JobCreateInput): Promise<void> {
  if (data.activeKey && (await tx.job.count({ where: { activeKey: data.activeKey } })) > 0) return;
  await send(tx, await tx.job.create({ data }));
}

/** The same, for a job that goes with no other change. */
export function startJob(db: Database, data: Prisma.JobCreateInput): Promise<void> {
  return db.$transaction((tx) => enqueue(tx, data));
}

/** For the row of a job that has ended, and is to be sent again. */
export function queuedAgain(): Pick<Job, "status" | "message" | "createdAt" | "startedAt" | "finishedAt"> {
  return { status: "queued", message: null, createdAt: new Date(), startedAt: null, finishedAt: null };
}

type Ending = Exclude<JobStatus, "queued" | "running">;

export function ended(status: Ending, message: string | null): Prisma.JobUpdateManyMutationInput {
  return { status, message, activeKey: null, progress: null, cutOff: 0, finishedAt: new Date() };
}

/** Ends a job from outside. Its worker, if it has one, stops at the next heartbeat. */
export async function endJob(db: Queries, id: string, status: Ending, message: string | null): Promise<boolean> {
  return (await db.job.updateMany({ where: { id, ...ACTIVE }, data: ended(status, message) })).count > 0;
}
