import type { Person } from "@/lib/base/permissions";
import { type Paging, pageOf } from "@/lib/features/shared/paging";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { RATED } from "@/lib/store/queries/call-counts";
import { countedAmong, markedName } from "@/lib/store/queries/examples";
import { waitingRepairs } from "@/lib/store/queries/failure-statuses";
import { OPEN_FAILURE } from "@/lib/store/queries/failures";
import { agentsOf } from "@/lib/store/queries/subjects";
import { type FailureRow, failureRows } from "./failure-rows";
import { findFailureIds, withFoundAnswer } from "./find-failures";
import type { InboxFilter } from "./wording";

type Who = { person: Person };

/** An agent's calls without a verdict: those that could not be checked, and those that wait. */
export type UncheckedRow = { id: string; name: string; inconclusive: number; pending: number };

export type InboxView = {
  rows: FailureRow[];
  paging: Paging;
  agents: { id: string; name: string }[];
  hasExamples: boolean;
  unchecked: UncheckedRow[];
  /** A status or a search narrows the list. */
  filtered: boolean;
  /** What explains an empty list. It is null when there are rows. */
  calls: { total: number; checked: number; latest: string | null } | null;
};

async function uncheckedRows(db: Queries, agents: InboxView["agents"]): Promise<UncheckedRow[]> {
  const groups = await db.call.groupBy({
    by: ["agentId", "status"],
    where: { agentId: { in: agents.map(({ id }) => id) }, status: { in: ["inconclusive", "pending"] } },
    _count: { status: true },
  });
  const counts = new Map(groups.map(({ agentId, status, _count }) => [`${agentId} ${status}`, _count.status]));
  return agents
    .map(({ id, name }) => ({
      id,
      name,
      inconclusive: counts.get(`${id} inconclusive`) ?? 0,
      pending: counts.get(`${id} pending`) ?? 0,
    }))
    .filter(({ inconclusive, pending }) => inconclusive + pending > 0)
    .sort((a, b) => b.inconclusive + b.pending - a.inconclusive - a.pending);
}

async function callSummary(db: Queries, where: Prisma.CallWhereInput): Promise<InboxView["calls"]> {
  const checked = await db.call.aggregate({
    where: { ...where, status: { in: RATED } },
    _count: { status: true },
    _max: { startedAt: true },
  });
  const latest = checked._max.startedAt?.toISOString() ?? null;
  return { total: await db.call.count({ where }), checked: checked._count.status, latest };
}

export async function inboxView(
  db: Queries,
  { agentId, show, search, page }: { agentId?: string; show: InboxFilter; search?: string; page: number },
  { person }: Who,
): Promise<InboxView> {
  const select = { id: true, name: true, recordedWith: true };
  const agents = await db.agent.findMany({ where: agentsOf(person), select });
  agents.sort((a, b) => a.name.localeCompare(b.name));
  const agent = await countedAmong(db, { ...agentsOf(person), ...(agentId && { id: agentId }) });
  const shown = await db.agent.findMany({ where: agent, select, orderBy: { name: "asc" } });
  const ids = await findFailureIds(db, { agentId, agent }, show, search);
  const { paging, window } = pageOf(page, ids.length);
  const filtered = Boolean(search) || (show !== "open" && show !== "all") || shown.length === 0;
  const rows = await failureRows(db, { where: { id: { in: ids.slice(window.skip, window.skip + window.take) } } });
  return {
    rows: search ? await Promise.all(rows.map((row) => withFoundAnswer(db, row, search))) : rows,
    paging,
    agents: agents.map((each) => ({ id: each.id, name: markedName(each) })),
    hasExamples: shown.some(({ recordedWith }) => recordedWith !== null),
    unchecked: await uncheckedRows(db, shown),
    filtered,
    calls: ids.length > 0 || filtered ? null : await callSummary(db, { agentId: { in: shown.map(({ id }) => id) } }),
  };
}

export async function sidebarView(db: Queries, _: unknown, { person }: Who): Promise<{ openFailures: number }> {
  const agent = await countedAmong(db, agentsOf(person));
  return { openFailures: await db.failure.count({ where: { ...OPEN_FAILURE, agent } }) };
}

/** The repair to go on to after this failure's, and how many wait in all. */
export async function nextReviewView(
  db: Queries,
  { failureId }: { failureId: string },
  { person }: Who,
): Promise<{ href: string | null; waiting: number }> {
  const agent = await countedAmong(db, agentsOf(person));
  const waiting = await waitingRepairs(db, { id: { not: failureId }, agent });
  return { href: waiting[0] ? `/failures/${waiting[0].failureId}` : null, waiting: waiting.length };
}
