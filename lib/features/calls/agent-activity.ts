import { type JobView, jobView } from "@/lib/features/shared/job-view";
import type { Queries } from "@/lib/store/database";
import type { CallStatus } from "@/lib/store/generated/enums";
import { countStaleCalls } from "@/lib/store/queries/calls";
import { documentHistory, inForce } from "@/lib/store/queries/documents";
import { ACTIVE } from "@/lib/store/queue/jobs";

type ByStatus = Record<CallStatus | "total", number>;

export type CallCounts = ByStatus & {
  simulated: number;
  /** What describes production: simulated calls are left out. */
  real: ByStatus;
};

/** What each of an agent's pages says of its calls and the work on them. */
export type AgentActivity = {
  agent: { id: string };
  documents: string[];
  calls: CallCounts;
  /** Calls whose verdicts wait for a new check. */
  staleCalls: number;
  jobs: JobView[];
};

async function countCalls(db: Queries, agentId: string): Promise<CallCounts> {
  const real = { total: 0, pending: 0, wrong: 0, correct: 0, partly_checked: 0, nothing_to_check: 0, inconclusive: 0 };
  const counts = { ...real, simulated: 0 };
  for (const group of await db.call.groupBy({ by: ["status", "simulated"], where: { agentId }, _count: true })) {
    counts[group.status] += group._count;
    counts.total += group._count;
    if (group.simulated) counts.simulated += group._count;
    else {
      real.total += group._count;
      real[group.status] += group._count;
    }
  }
  return { ...counts, real };
}

/** For each kind but repairs: the job under way, or else the last one. */
async function currentJobs(db: Queries, agentId: string): Promise<JobView[]> {
  const jobs = (["probe", "check", "senso"] as const).map(
    async (kind) =>
      (await db.job.findFirst({ where: { agentId, kind, ...ACTIVE }, orderBy: { createdAt: "asc" } })) ??
      (await db.job.findFirst({ where: { agentId, kind }, orderBy: { createdAt: "desc" } })),
  );
  return Promise.all((await Promise.all(jobs)).flatMap((job) => (job ? jobView(db, job) : [])));
}

export async function agentActivity(db: Queries, id: string): Promise<AgentActivity> {
  // Jobs are read first, so that one shown as ended has left its counts behind.
  const jobs = await currentJobs(db, id);
  return {
    agent: { id },
    jobs,
    documents: inForce(await documentHistory(db, id)).map(({ name }) => name),
    staleCalls: await countStaleCalls(db, id),
    calls: await countCalls(db, id),
  };
}
