import type { Spend } from "@/lib/engine/models/spend";
import type { Queries } from "@/lib/store/database";
import type { JobStatus } from "@/lib/store/generated/enums";
import { isActive, type Job, type JobKind, type JobProgress } from "@/lib/store/queue/jobs";
import { spentBy } from "@/lib/store/settings/spend";
import { stored } from "@/lib/store/stored/stored";

export type JobView = {
  id: string;
  kind: JobKind;
  status: JobStatus;
  active: boolean;
  progress: JobProgress | null;
  message: string | null;
  seconds: number;
  spend: Spend;
};

export async function jobView(db: Queries, job: Job): Promise<JobView> {
  const { id, kind, status, message, startedAt, finishedAt } = job;
  const seconds = startedAt ? Math.round((Number(finishedAt ?? Date.now()) - Number(startedAt)) / 1000) : 0;
  return {
    id,
    kind,
    status,
    message,
    seconds,
    spend: await spentBy(db, id),
    active: isActive(job),
    progress: stored("jobProgress", job.progress),
  };
}
