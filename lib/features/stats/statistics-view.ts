import { type Paging, pageOf } from "@/lib/features/shared/paging";
import type { Asking } from "@/lib/features/shared/view";
import type { Queries } from "@/lib/store/database";
import { markedName } from "@/lib/store/queries/examples";
import { agentsOf } from "@/lib/store/queries/subjects";
import type { Column, Row } from "./listing";
import { listingOf } from "./listings";
import { type RateFigures, rateFigures } from "./rate-figures";
import { releasesOf } from "./release-history";
import { type RowsParams, searchOf } from "./rows-query";
import type { ScopeParams } from "./scope";
import { scopeOf } from "./scope";
import { type Statistics, statisticsOf, type WaitingFigures, waitingFigures } from "./statistics";

export type AgentChoice = { id: string; name: string };

export type RowsView = {
  title: string;
  /** The agents and dates that the rows come from, in words and as the query of the statistics page. */
  scope: { words: string; search: string; isSample: boolean };
  columns: Column[];
  rows: Row[];
  paging: Paging;
};

export async function statisticsAgentsView(db: Queries, _: unknown, { person }: Asking): Promise<AgentChoice[]> {
  const select = { id: true, name: true, recordedWith: true };
  const agents = await db.agent.findMany({
    where: agentsOf(person),
    select,
    orderBy: [{ name: "asc" }, { id: "asc" }],
  });
  return agents.map((agent) => ({ id: agent.id, name: markedName(agent) }));
}

export async function statisticsView(db: Queries, params: ScopeParams, { person }: Asking): Promise<Statistics | null> {
  const scope = await scopeOf(db, agentsOf(person), params);
  return scope.agentId && scope.names.size === 0 ? null : statisticsOf(db, scope);
}

export async function statisticsRowsView(
  db: Queries,
  params: RowsParams & { page: number },
  { person }: Asking,
): Promise<RowsView | null> {
  const scope = await scopeOf(db, agentsOf(person), params);
  const agents = scope.agentId ? scope.names.get(scope.agentId) : "All agents";
  if (agents === undefined) return null;
  const { title, columns, total, page } = await listingOf(db, scope, params);
  const { paging, window } = pageOf(params.page, await total());
  const { from, to, zone } = scope.period;
  const words = params.list === "waiting" ? agents : `${agents} · ${from === to ? from : `${from} to ${to}`} (${zone})`;
  return {
    title,
    scope: { words, search: searchOf(scope), isSample: scope.isSample },
    columns,
    paging,
    rows: await page(window),
  };
}

export async function agentRateView(db: Queries, params: ScopeParams, { person }: Asking): Promise<RateFigures> {
  const scope = await scopeOf(db, agentsOf(person), params);
  return rateFigures(db, scope, await releasesOf(db, scope));
}

export async function statisticsWaitingView(
  db: Queries,
  params: ScopeParams,
  { person }: Asking,
): Promise<WaitingFigures> {
  return waitingFigures(db, await scopeOf(db, agentsOf(person), params));
}
