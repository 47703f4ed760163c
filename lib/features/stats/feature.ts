import type { Chore } from "@/lib/features/shared/chore";
import { pageParam as page } from "@/lib/features/shared/paging";
import { id, view } from "@/lib/features/shared/view";
import { exportRows } from "./export-rows";
import { goalRatesView } from "./goal-figures";
import { lineageView } from "./lineage-view";
import { ROWS_PARAMS } from "./rows-query";
import { SCOPE_PARAMS } from "./scope";
import {
  agentRateView,
  statisticsAgentsView,
  statisticsRowsView,
  statisticsView,
  statisticsWaitingView,
} from "./statistics-view";
import { sendWeeklySummary } from "./weekly-summary";

const LIST = { need: "view", lists: true } as const;

export const views = {
  statisticsAgents: view(LIST, {}, statisticsAgentsView),
  statistics: view(LIST, SCOPE_PARAMS, statisticsView),
  statisticsWaiting: view(LIST, SCOPE_PARAMS, statisticsWaitingView),
  lineage: view({ need: "view", idIs: "agentId" }, { id, page }, lineageView),
  agentRate: view({ need: "view" }, { ...SCOPE_PARAMS, agentId: id }, agentRateView),
  goalRates: view(LIST, { ...SCOPE_PARAMS, goal: id.optional().catch(undefined) }, goalRatesView),
  statisticsRows: view(LIST, { ...ROWS_PARAMS, page }, statisticsRowsView),
};

export const services = { exportRows };

export const chores: Chore[] = [
  { name: "weekly summary", everyMs: 10 * 60_000, run: ({ db }) => sendWeeklySummary(db) },
];
