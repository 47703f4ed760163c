import { z } from "zod";
import { pageParam as page } from "@/lib/features/shared/paging";
import { id, number, view } from "@/lib/features/shared/view";
import { draftSuite, draftView } from "./draft-suite";
import { fileTry } from "./file-try";
import { scenarioView, targetsView } from "./form-views";
import { estimateRun } from "./plan-run";
import { runBriefs } from "./run-briefs";
import { runTests } from "./run-tests";
import { resultView, runView } from "./run-view";
import { saveConversation } from "./save-conversation";
import { deleteScenarios, importScenarios, writeScenario } from "./save-scenarios";
import { resumeRun, startRun } from "./start-run";
import { testsView } from "./tests-view";

const standing = z.enum(["pass", "fail", "inconclusive", "error", "waiting"]);
const ofAgent = { need: "view", idIs: "agentId" } as const;

export const views = {
  tests: view(ofAgent, { id, page, show: standing.or(z.literal("not_run")).optional().catch(undefined) }, testsView),
  testRun: view(ofAgent, { id, run: id, page, show: standing.optional().catch(undefined) }, runView),
  testResult: view(
    { need: "view" },
    { agentId: id, result: number, try: number.optional().catch(undefined) },
    resultView,
  ),
  testTargets: view({ need: "design" }, { agentId: id }, targetsView),
  scenario: view({ need: "view" }, { agentId: id, scenario: id.optional() }, scenarioView),
  scenarioDrafts: view({ need: "design" }, { agentId: id }, (_, { agentId }, keys) => draftView(keys, agentId)),
};

export const services = {
  writeScenario,
  deleteScenarios,
  importScenarios,
  saveConversation,
  draftSuite,
  estimateRun,
  startRun,
  resumeRun,
  fileTry,
};

export const jobs = { test: runTests, briefs: runBriefs };
