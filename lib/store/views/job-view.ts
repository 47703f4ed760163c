import type { JobStatus } from "../generated/enums";
import { isActive, type Job, type JobKind, type JobProgress } from "../jobs";
import { fromJson } from "../json";

export type JobView = {
  id: string;
  kind: JobKind;
  status: JobStatus;
  active: boolean;
  progress: JobProgress | null;
  message: string | null;
  seconds: number;
};

export function jobView(job: Job): JobView {
  const { id, kind, status, message, startedAt, finishedAt } = job;
  const seconds = startedAt ? Math.round((Number(finishedAt ?? Date.now()) - Number(startedAt)) / 1000) : 0;
  return { id, kind, status, message, seconds, active: isActive(job), progress: fromJson(job.progress) };
}
