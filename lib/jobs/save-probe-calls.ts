import type { Call } from "@/lib/calls/call";
import { saveCalls } from "@/lib/store/save-calls";
import type { JobContext } from "./job-context";

/**
 * Saves a job's simulated calls, and answers with their ids. They are dated by the job, so a run that follows a crash
 * finds the first run's calls, and adds none although the model may have answered differently.
 */
export async function saveProbeCalls({ db, job }: JobContext, calls: Call[], versionId: string): Promise<number[]> {
  const { agentId, createdAt: startedAt } = job;
  const kept = await db.call.findMany({ where: { agentId, startedAt, simulated: true }, select: { id: true } });
  const dated = calls.map((call) => ({ ...call, startedAt: startedAt.toISOString() }));
  return (kept.length > 0 ? kept : await saveCalls(db, agentId, dated, versionId)).map(({ id }) => id);
}
