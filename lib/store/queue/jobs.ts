import type { ModelProgress } from "@/lib/engine/models/open-models";
import { isDuplicate, type Queries } from "@/lib/store/database";
import type { Job, JobKind, JobStatus, Prisma } from "@/lib/store/generated/client";

export type { Job, JobKind };

export type JobProgress = { work: { done: number; total: number } | null; model: ModelProgress | null };

export const ACTIVE = { status: { in: ["queued", "running"] } } satisfies Prisma.JobWhereInput;

export function isActive(job: { status: JobStatus } | null | undefined): boolean {
  return job?.status === "queued" || job?.status === "running";
}

/** Does nothing when a job with the same `activeKey` has not ended. It is safe in a transaction. */
export async function enqueue(db: Queries, data: Prisma.JobCreateInput): Promise<void> {
  if (data.activeKey && (await db.job.count({ where: { activeKey: data.activeKey } })) > 0) return;
  try {
    await db.job.create({ data });
  } catch (error) {
    if (!isDuplicate(error)) throw error;
  }
}

type Ending = Exclude<JobStatus, "queued" | "running">;

export function ended(status: Ending, message: string | null): Prisma.JobUpdateManyMutationInput {
  return { status, message, activeKey: null, progress: null, finishedAt: new Date() };
}

/** Ends a job from outside. Its worker, if it has one, stops at the next heartbeat. */
export async function endJob(db: Queries, id: string, status: Ending, message: string | null): Promise<boolean> {
  return (await db.job.updateMany({ where: { id, ...ACTIVE }, data: ended(status, message) })).count > 0;
}
