import { groupedBy } from "@/lib/base/grouped-by";
import type { Person } from "@/lib/base/permissions";
import { type Paging, pageOf } from "@/lib/features/shared/paging";
import type { Queries } from "@/lib/store/database";
import { OLDER_SAMPLES } from "@/lib/store/queries/examples";
import { waitingRepairs } from "@/lib/store/queries/failure-statuses";
import { OPEN_FAILURE } from "@/lib/store/queries/failures";
import { agentsOf } from "@/lib/store/queries/subjects";
import { liveVersions } from "@/lib/store/queries/versions";
import { type AgentCalls, callsByAgent } from "./agent-calls";
import type { SampleTour } from "./sample-tour";
import { sampleTour } from "./sample-tour";
import { type SetUp, setUpOf } from "./set-up-view";

type Attention = { regressed: number; waiting: number; openFailures: number };

export type AgentRow = Attention & {
  id: string;
  name: string;
  client: string | null;
  example: boolean;
  live: number;
  calls: AgentCalls;
  /** Null for an agent that came from files. */
  link: { hasDraft: boolean; problem: string | null; syncedAt: string | null } | null;
};

export type AgentsView = {
  rows: AgentRow[];
  paging: Paging;
  agents: number;
  hasExamples: boolean;
  /** The sample data is the set of an earlier release. */
  hasOlderSamples: boolean;
  /** Null once there is an agent of one's own. */
  tour: SampleTour | null;
  setUp: SetUp | null;
};

async function attentionOf(db: Queries, person: Person): Promise<(agentId: string) => Attention> {
  const agent = agentsOf(person);
  const open = await db.failure.groupBy({
    by: ["agentId", "regressed"],
    where: { ...OPEN_FAILURE, agent },
    _count: true,
  });
  const waiting = await waitingRepairs(db, { agent });
  const counts = new Map(open.map(({ agentId, regressed, _count }) => [`${agentId} ${regressed}`, _count]));
  const waitingBy = groupedBy(waiting, ({ agentId }) => agentId);
  return (id) => {
    const regressed = counts.get(`${id} true`) ?? 0;
    return {
      regressed,
      waiting: waitingBy.get(id)?.length ?? 0,
      openFailures: regressed + (counts.get(`${id} false`) ?? 0),
    };
  };
}

/** Broken connections come first, since nothing is known of their calls; then regressions, reviews and open failures. */
export async function agentsView(
  db: Queries,
  { search = "", page }: { search?: string; page: number },
  { person }: { person: Person },
): Promise<AgentsView> {
  const link = { select: { hasDraft: true, problem: true, syncedAt: true } };
  const agents = await db.agent.findMany({
    where: agentsOf(person),
    select: { id: true, name: true, client: true, recordedWith: true, link },
  });
  const attention = await attentionOf(db, person);
  const ranked = agents
    .filter(({ name, client }) => [name, client].join(" ").toLowerCase().includes(search.toLowerCase()))
    .map(({ recordedWith, ...agent }) => ({ ...agent, ...attention(agent.id), example: recordedWith !== null }))
    .sort(
      (a, b) =>
        Number(Boolean(b.link?.problem)) - Number(Boolean(a.link?.problem)) ||
        b.regressed - a.regressed ||
        b.waiting - a.waiting ||
        b.openFailures - a.openFailures ||
        a.name.localeCompare(b.name) ||
        a.id.localeCompare(b.id),
    );
  const { paging, window } = pageOf(page, ranked.length);
  const shown = ranked.slice(window.skip, window.skip + window.take);
  const ids = shown.map(({ id }) => id);
  const [live, callsOf] = [await liveVersions(db, ids), await callsByAgent(db, ids)];
  const samples = agents.filter(({ recordedWith }) => recordedWith !== null).length;
  return {
    rows: shown.map((agent) => ({
      ...agent,
      live: live.get(agent.id)?.number ?? 0,
      calls: callsOf(agent.id),
      link: agent.link && { ...agent.link, syncedAt: agent.link.syncedAt?.toISOString() ?? null },
    })),
    paging,
    agents: agents.length,
    hasExamples: samples > 0,
    hasOlderSamples: samples > 0 && (await db.agent.count({ where: { ...agentsOf(person), ...OLDER_SAMPLES } })) > 0,
    tour: samples > 0 && samples === agents.length ? await sampleTour(db, person) : null,
    setUp: await setUpOf(db, person),
  };
}
