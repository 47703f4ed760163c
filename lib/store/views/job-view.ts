import type { Spend } from "@/lib/models/spend";
import type { Queries } from "../database";
import type { JobStatus } from "../generated/enums";
import { isActive, type Job, type JobKind, type JobProgress } from "../jobs";
import { fromJson } from "../json";
import { spentBy } from "../spend";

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
    progress: fromJson(job.progress),
  };
}
