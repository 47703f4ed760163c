import { DAY_MS } from "@/lib/base/durations";
import type { Queries } from "@/lib/store/database";
import { RATED, trendDays } from "@/lib/store/queries/call-counts";

/** Real calls with a verdict. `trend` is the share of wrong ones on each of the last days, or null without calls. */
export type AgentCalls = { checked: number; wrong: number; simulated: number; trend: (number | null)[] };

type Counts = (agentId: string) => { checked: number; wrong: number };

async function countsOf(db: Queries, agentIds: string[], simulated: boolean, day?: number): Promise<Counts> {
  const startedAt = day === undefined ? undefined : { gte: new Date(day * DAY_MS), lt: new Date((day + 1) * DAY_MS) };
  const groups = await db.call.groupBy({
    by: ["status", "agentId"],
    where: { simulated, status: { in: RATED }, agentId: { in: agentIds }, startedAt },
    _count: { status: true },
  });
  const counts = new Map(groups.map(({ agentId, status, _count }) => [`${agentId} ${status}`, _count.status]));
  return (agentId) => {
    const of = (status: string): number => counts.get(`${agentId} ${status}`) ?? 0;
    return { wrong: of("wrong"), checked: RATED.reduce((sum, status) => sum + of(status), 0) };
  };
}

/** One query for each day, whatever the number of agents, and each reads only an index. */
export async function callsByAgent(db: Queries, agentIds: string[]): Promise<(agentId: string) => AgentCalls> {
  const real = await countsOf(db, agentIds, false);
  const simulated = await countsOf(db, agentIds, true);
  const days: Counts[] = [];
  for (const day of trendDays()) days.push(await countsOf(db, agentIds, false, day));
  return (id) => ({
    ...real(id),
    simulated: simulated(id).checked,
    trend: days.map((on) => on(id)).map(({ wrong, checked }) => (checked > 0 ? wrong / checked : null)),
  });
}
