import type { JobContext } from "./job-context";

export function runAsk({ job }: JobContext): Promise<string | null> {
  throw new Error(`Nothing queues a ${job.kind} job yet.`);
}
