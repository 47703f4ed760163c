import type { Chore } from "@/lib/jobs/chores";
import { exportRows } from "@/lib/stats/export-rows";
import { ROWS_PARAMS } from "@/lib/stats/rows-query";
import { SCOPE_PARAMS } from "@/lib/stats/scope";
import { sendWeeklySummary } from "@/lib/stats/weekly-summary";
import { pageParam as page } from "@/lib/store/views/paging";
import {
  agentRateView,
  statisticsAgentsView,
  statisticsRowsView,
  statisticsView,
  statisticsWaitingView,
} from "@/lib/store/views/statistics-view";
import { id, view } from "./area";

const LIST = { need: "view", lists: true } as const;

export const views = {
  statisticsAgents: view(LIST, {}, statisticsAgentsView),
  statistics: view(LIST, SCOPE_PARAMS, statisticsView),
  statisticsWaiting: view(LIST, SCOPE_PARAMS, statisticsWaitingView),
  agentRate: view({ need: "view" }, { ...SCOPE_PARAMS, agentId: id }, agentRateView),
  statisticsRows: view(LIST, { ...ROWS_PARAMS, page }, statisticsRowsView),
};

export const services = { exportRows };

export const chores: Chore[] = [
  { name: "weekly summary", everyMs: 10 * 60_000, run: ({ db }) => sendWeeklySummary(db) },
];
