import type { ModelProgress } from "@/lib/models/open-models";
import { isDuplicate, type Queries } from "./database";
import type { Job, JobKind, JobStatus, Prisma } from "./generated/client";

export type { Job, JobKind };

export type JobProgress = { work: { done: number; total: number } | null; model: ModelProgress | null };

export const ACTIVE = { status: { in: ["queued", "running"] } } satisfies Prisma.JobWhereInput;

export function isActive(job: { status: JobStatus } | null | undefined): boolean {
  return job?.status === "queued" || job?.status === "running";
}

/** Does nothing when a job with the same `activeKey` has not ended. */
export async function enqueue(db: Queries, data: Prisma.JobCreateInput): Promise<void> {
  try {
    await db.job.create({ data });
  } catch (error) {
    if (!isDuplicate(error)) throw error;
  }
}

/** The oldest job that has not ended. One process owns the database, so a running one was cut off by a restart. */
export async function claimJob(db: Queries, kinds: JobKind[]): Promise<Job | null> {
  const job = await db.job.findFirst({ where: { ...ACTIVE, kind: { in: kinds } }, orderBy: { createdAt: "asc" } });
  if (job)
    await updateJob(
      db,
      { id: job.id, ...ACTIVE },
      { status: "running", startedAt: job.startedAt ?? new Date(), progress: null },
    );
  return job;
}

async function updateJob(
  db: Queries,
  where: Prisma.JobWhereInput,
  data: Prisma.JobUpdateManyMutationInput,
): Promise<boolean> {
  return (await db.job.updateMany({ where, data })).count > 0;
}

/** False once the job has ended, even if it has since been queued again. */
export function saveProgress(db: Queries, id: string, progress: JobProgress): Promise<boolean> {
  return updateJob(db, { id, status: "running" }, { progress: JSON.stringify(progress) });
}

export function endJob(
  db: Queries,
  id: string,
  status: "done" | "failed" | "cancelled",
  message: string | null,
): Promise<boolean> {
  const where = status === "cancelled" ? { id, ...ACTIVE } : { id, status: "running" as const };
  return updateJob(db, where, { status, message, activeKey: null, progress: null, finishedAt: new Date() });
}
