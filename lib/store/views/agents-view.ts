import type { Queries } from "../database";
import type { CallStatus } from "../generated/enums";
import { type FailureRow, failureRows, OPEN_FAILURE } from "./inbox-view";
import { type Paging, pageOf } from "./paging";

export type CallCounts = Record<CallStatus | "total" | "simulated", number> & {
  /** What describes production: simulated calls are left out. */
  real: Record<"total" | "correct" | "wrong", number>;
};

export type AgentRow = {
  id: string;
  name: string;
  example: boolean;
  live: number;
  calls: CallCounts;
  openFailures: number;
};

export async function countCalls(db: Queries, agentId: string): Promise<CallCounts> {
  const counts = { total: 0, simulated: 0, pending: 0, wrong: 0, correct: 0, nothing_to_check: 0, inconclusive: 0 };
  const real = { total: 0, correct: 0, wrong: 0 };
  for (const group of await db.call.groupBy({ by: ["status", "simulated"], where: { agentId }, _count: true })) {
    counts[group.status] += group._count;
    counts.total += group._count;
    if (group.simulated) counts.simulated += group._count;
    else {
      real.total += group._count;
      if (group.status === "correct" || group.status === "wrong") real[group.status] += group._count;
    }
  }
  return { ...counts, real };
}

export async function agentsView(
  db: Queries,
  { page }: { page: number },
): Promise<{ rows: AgentRow[]; paging: Paging; latestFailures: FailureRow[] }> {
  const { paging, window } = pageOf(page, await db.agent.count());
  const agents = await db.agent.findMany({
    ...window,
    orderBy: { createdAt: "desc" },
    select: {
      id: true,
      name: true,
      recordedWith: true,
      _count: { select: { versions: true, failures: { where: OPEN_FAILURE } } },
    },
  });
  const rows = agents.map(async ({ id, name, recordedWith, _count }) => ({
    id,
    name,
    example: recordedWith !== null,
    live: _count.versions,
    openFailures: _count.failures,
    calls: await countCalls(db, id),
  }));
  const latestFailures = await failureRows(db, { where: OPEN_FAILURE, take: 5 });
  return { rows: await Promise.all(rows), paging, latestFailures };
}
