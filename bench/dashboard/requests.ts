import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { INBOX_FILTERS } from "@/lib/features/inbox/wording";
import { OPERATIONS } from "@/lib/server/api/operations/all";
import type { ViewName } from "@/lib/server/features";
import type { Subjects } from "./subjects";

/** Words in capitals stand for subjects. */
export type Request = { name: string; path: string; kind: "page" | "view" | "api" };

const LISTS = ["candidates", "calls", "releases", "fixes", "waiting", "spend"];

/** The queries that pages give each view. A new view does not compile until it is here. */
const QUERIES: Record<ViewName, string[]> = {
  account: [""],
  added: ["agentId=AGENT&version=1"],
  agent: ["id=AGENT"],
  agentFrame: ["id=AGENT"],
  agentRate: ["agentId=AGENT"],
  agents: [""],
  agentSettings: ["id=AGENT"],
  alerts: [""],
  ask: ["id=AGENT"],
  audit: ["", "agentId=AGENT&page=1000000"],
  automation: ["id=AGENT"],
  call: ["id=CALL"],
  callers: [""],
  callerSearch: ["search=miata", "search=512+555+0199"],
  calls: [
    "agentId=AGENT",
    "agentId=AGENT&status=wrong",
    "agentId=AGENT&page=1000000",
    "agentId=AGENT&only=LABEL&page=1000000",
  ],
  callSearch: ["agentId=AGENT&search=brake+miata", "agentId=AGENT&search=nowhere"],
  cell: ["candidateId=CANDIDATE&caseId=CASE"],
  comparison: ["agentId=AGENT&from=1&to=2"],
  connections: [""],
  dograhCopies: ["agentId=AGENT"],
  dograhImport: ["connection=CONNECTION"],
  dograhOffer: ["connection=CONNECTION&agents=1"],
  edit: ["id=EDIT"],
  estimate: ["failureId=OPEN"],
  failure: ["id=FAILURE", "id=OPEN"],
  goalChoices: ["agentId=AGENT"],
  goalRates: ["agentId=AGENT", "days=365", "days=365&agentId=AGENT"],
  goals: ["id=AGENT"],
  goalsOverview: ["id=AGENT"],
  graph: ["agentId=AGENT&version=1"],
  holds: ["repairId=REPAIR"],
  inbox: [...Object.keys(INBOX_FILTERS).map((show) => `show=${show}`), "agentId=AGENT", "show=all&search=price"],
  knowledge: ["id=AGENT"],
  lineage: ["id=AGENT"],
  live: ["agentId=AGENT"],
  locks: ["agentId=AGENT"],
  memory: [""],
  nextReview: ["failureId=FAILURE"],
  patchPlace: ["id=CANDIDATE"],
  people: [""],
  privacy: [""],
  promptReading: ["agentId=AGENT"],
  recipients: ["agentId=AGENT"],
  replayModel: [""],
  savedDraft: ["agentId=AGENT&intentId=INTENT"],
  scenario: ["agentId=AGENT&scenario=SCENARIO"],
  scenarioDrafts: ["agentId=AGENT"],
  settings: [""],
  sidebar: [""],
  staleCopy: ["failureId=OPEN"],
  statistics: ["zone=America/Chicago", "days=365&zone=America/Chicago", "days=90&agentId=AGENT"],
  statisticsAgents: [""],
  statisticsRows: [
    ...LISTS.map((list) => `list=${list}&days=365`),
    "list=calls&days=365&page=1000000",
    "list=goals&agentId=AGENT&goal=GOAL&days=365&page=1000000",
  ],
  statisticsWaiting: [""],
  testResult: ["agentId=AGENT&result=RESULT"],
  testRun: ["id=AGENT&run=TESTRUN"],
  tests: ["id=AGENT", "id=AGENT&show=fail&page=1000000"],
  testTargets: ["agentId=AGENT"],
  timeline: ["id=AGENT"],
  passed: ["agentId=AGENT"],
  undone: [""],
  tokens: [""],
  understood: ["agentId=AGENT&document=DOCUMENT"],
  unsettled: ["agentId=AGENT"],
  warnings: ["id=AGENT"],
  wrongAnswers: ["failureId=FAILURE", "failureId=OPEN&page=1000000"],
};

const PAGES = readdirSync(join(import.meta.dirname, "../../app"), { recursive: true, encoding: "utf8" })
  // A patch's address only leads on to its failure's page.
  .filter((file) => file.endsWith("page.tsx") && !file.startsWith("patches"))
  .map((file) => join("/", dirname(file)).replace(/(\w+)s\/\[id]/, (_, what) => `${what}s/${what.toUpperCase()}`))
  .map((path) => path.replace("[run]", "TESTRUN"))
  .concat("/connect?connection=CONNECTION", "/connect?connection=CONNECTION&step=import")
  .sort();

const API_READS = Object.values(OPERATIONS)
  .filter(({ method }) => method === "GET")
  .map(({ path }) => `/api/v1${path.replace(/{(\w+)Id}/, (_, what) => what.toUpperCase())}`)
  .map((path) => (path.endsWith("/for-callers") ? `${path}?document=DOCUMENT` : path));

/** Every page, every view and everything that the API reads. */
export const REQUESTS: Request[] = [
  ...PAGES.map((path): Request => ({ name: path, path, kind: "page" })),
  ...Object.entries(QUERIES).flatMap(([view, queries]) =>
    queries.map((query): Request => ({ name: `${view} ${query}`, path: `/api/views/${view}?${query}`, kind: "view" })),
  ),
  { name: "download", path: "/agents/AGENT/versions/1/download", kind: "view" },
  ...API_READS.map((path): Request => ({ name: path, path, kind: "api" })),
];

export function addressOf({ path }: Request, subjects: Subjects, round: number): string {
  return path.replace(/\b[A-Z]{4,}\b/g, (name) => {
    const ids = [subjects[name]].flat();
    return encodeURIComponent(String(ids[round % ids.length]));
  });
}
