import { required } from "@/lib/input/invariant";
import type { ViewName } from "@/lib/server/areas/all";
import type { Database } from "@/lib/store/database";

/** A page, or a view with the query that a page gives it. */
export type Request = { name: string; path: string; page: boolean };

const SETTINGS = ["", "/account", "/alerts", "/connections", "/people", "/privacy", "/tokens"].map(
  (tab) => `/settings${tab}`,
);
const AGENT_TABS = ["", "/calls", "/knowledge", "/repairs", "/versions", "/ask", "/automation", "/settings"];
const PLAIN_VIEWS = [
  "sidebar",
  "agents",
  "inbox",
  "memory",
  "audit",
  "alerts",
  "connections",
  "privacy",
  "settings",
  "people",
  "tokens",
  "account",
  "statisticsAgents",
  "statisticsWaiting",
] as const;
const AGENT_VIEWS = [
  "agentFrame",
  "agent",
  "warnings",
  "knowledge",
  "lineage",
  "timeline",
  "ask",
  "automation",
  "agentSettings",
] as const;
const AGENT_ID_VIEWS = ["calls", "agentRate", "live", "locks", "recipients"] as const;
const LISTS = ["candidates", "calls", "releases", "fixes", "waiting", "spend"];

/** What people ask of a seeded store. Whatever is about one agent is about the biggest. */
export async function requestsFor(db: Database): Promise<Request[]> {
  const [biggest] = await db.call.groupBy({ by: ["agentId"], orderBy: { _count: { agentId: "desc" } }, take: 1 });
  const { agentId } = required(biggest, "an agent");
  const { repairId, caseId, repair } = await db.replay.findFirstOrThrow({
    where: { repair: { failure: { agentId } } },
    include: { repair: true },
  });
  const candidate = await db.candidate.findFirstOrThrow({ where: { generation: { repairId } } });
  const call = await db.call.findFirstOrThrow({ where: { agentId, status: "wrong" } });
  const ids = {
    AGENT: agentId,
    FAILURE: repair.failureId,
    REPAIR: repairId,
    CANDIDATE: candidate.id,
    CALL: call.id,
    CASE: caseId,
  };
  const filled = (path: string): string =>
    path.replace(/\b[A-Z]{4,}\b/g, (name) => encodeURIComponent(String(ids[name as keyof typeof ids])));

  const pages = [
    ...[
      "/",
      "/inbox",
      "/inbox?show=all",
      "/memory",
      "/audit",
      "/connect",
      "/agents/new",
      "/failures/FAILURE",
      "/statistics",
      "/statistics/rows",
    ],
    ...AGENT_TABS.map((tab) => `/agents/AGENT${tab}`),
    ...SETTINGS,
  ];
  const views: [ViewName, string?][] = [
    ...PLAIN_VIEWS.map((name): [ViewName] => [name]),
    ...AGENT_VIEWS.map((name): [ViewName, string] => [name, "id=AGENT"]),
    ...AGENT_ID_VIEWS.map((name): [ViewName, string] => [name, "agentId=AGENT"]),
    ...LISTS.map((list): [ViewName, string] => ["statisticsRows", `list=${list}&days=365`]),
    ["statistics", "zone=America/Chicago"],
    ["statistics", "days=365&zone=America/Chicago"],
    ["statistics", "days=90&agentId=AGENT"],
    ["inbox", "show=all"],
    ["inbox", "agentId=AGENT"],
    ["inbox", "search=price"],
    ["calls", "agentId=AGENT&status=wrong"],
    ["calls", "agentId=AGENT&page=1000000"],
    ["callSearch", "agentId=AGENT&search=brake+miata"],
    ["callSearch", "agentId=AGENT&search=nowhere"],
    ["call", "id=CALL"],
    ["failure", "id=FAILURE"],
    ["estimate", "failureId=FAILURE"],
    ["nextReview", "failureId=FAILURE"],
    ["holds", "repairId=REPAIR"],
    ["cell", "candidateId=CANDIDATE&caseId=CASE"],
    ["comparison", "agentId=AGENT&from=1&to=2"],
  ];
  return [
    ...pages.map((name) => ({ name, path: filled(name), page: true })),
    ...views.map(([view, query = ""]) => ({
      name: `${view} ${query}`,
      path: filled(`/api/views/${view}?${query}`),
      page: false,
    })),
  ];
}
