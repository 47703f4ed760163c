import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { LIMITS } from "@/lib/base/limits";
import { maskContacts } from "@/lib/base/privacy/mask";
import type { Scenario } from "@/lib/engine/calls/scenario";
import { amountsOf } from "@/lib/engine/models/spend";
import { estimateRun } from "@/lib/features/tests/plan-run";
import { importScenarios } from "@/lib/features/tests/save-scenarios";
import { startRun } from "@/lib/features/tests/start-run";
import { planSchema } from "@/lib/features/tests/test-schemas";
import { id, pageParams, pageSchema, readPage } from "@/lib/server/api/fields";
import { operation } from "@/lib/server/api/operation";
import { testRunResult, testRunSchema } from "@/lib/server/api/test-run-result";
import { scenariosOf } from "@/lib/store/queries/scenarios";
import { agentExists } from "./agents";

/** One that was saved from a call quotes it. The name is how a run is asked for, and stays like a call's id. */
function shown(scenario: Scenario): Scenario {
  if (!scenario.from) return scenario;
  const mask = (_: string, value: unknown): unknown => {
    const text = typeof value === "string" || typeof value === "number" ? maskContacts(String(value)) : null;
    return text === null || text === String(value) ? value : text;
  };
  const { says, caller, context, toolSamples } = scenario;
  return { ...scenario, ...JSON.parse(JSON.stringify({ says, caller, context, toolSamples }), mask) };
}

const listedSchema = z.looseObject({ name: z.string() }).describe("A scenario, as in the file of `regraft test`.");

const estimateSchema = z.object({
  scenarios: z.int().describe("Those that can be played."),
  tries: z.int(),
  unplayable: z.int().describe("Scenarios with a condition that the workflow cannot meet."),
  requests: z.number(),
  tokens: z.number(),
  cost: z.number().nullable().describe("In dollars. Null where a model has no known price."),
  fits: z.boolean().describe("Whether the spending limits leave room for it."),
  blockedHost: z.string().nullable().describe("The models' host, if it may not receive this agent's transcripts."),
});

const planned = { guard: { need: "design" }, params: { agentId: id }, body: planSchema } as const;

/** Room for the names of all of an agent's scenarios. */
const PLAN_BYTES = 4 * LIMITS.scenarios * LIMITS.nameLength;

export const TEST_OPERATIONS = {
  listScenarios: operation(
    {
      method: "GET",
      path: "/agents/{agentId}/scenarios",
      summary: "List an agent's scenarios",
      guard: { need: "view" },
      params: { agentId: id, ...pageParams },
      result: pageSchema(listedSchema),
    },
    async ({ db }, { agentId, ...page }) => {
      if (!(await agentExists(db, agentId))) return null;
      const all = await scenariosOf(db, agentId);
      return readPage(page, all.length, async ({ skip, take }) => all.slice(skip, skip + take).map(shown));
    },
  ),
  replaceScenarios: operation(
    {
      method: "PUT",
      path: "/agents/{agentId}/scenarios",
      summary: "Make these the agent's scenarios, and delete its others",
      guard: { need: "design" },
      params: { agentId: id },
      body: z.strictObject({ scenarios: z.array(listedSchema).max(LIMITS.scenarios) }),
      bodyBytes: LIMITS.apiCalls.bytes,
      result: z.object({ added: z.int(), replaced: z.int(), removed: z.int() }),
    },
    async ({ db }, { agentId }, body) => {
      if (!(await agentExists(db, agentId))) return null;
      const saved = new Map((await scenariosOf(db, agentId)).map((each) => [each.name, each]));
      // One that comes back as it was listed keeps the numbers that the list had masked.
      const unmasked = body.scenarios.map((sent) => {
        const own = saved.get(sent.name);
        return own && isDeepStrictEqual(sent, shown(own)) ? own : sent;
      });
      return importScenarios(
        db,
        agentId,
        { name: "scenarios", bytes: Buffer.from(JSON.stringify(unmasked)) },
        "remove",
      );
    },
  ),
  estimateTestRun: operation(
    {
      ...planned,
      method: "POST",
      path: "/agents/{agentId}/test-estimates",
      summary: "Estimate what a run of scenarios would take. No model is asked",
      bodyBytes: PLAN_BYTES,
      result: estimateSchema,
    },
    async (caller, { agentId }, plan) => {
      if (!(await agentExists(caller.db, agentId))) return null;
      const { spend, ...estimate } = await estimateRun(caller, agentId, plan);
      const { requests, tokens, cost } = amountsOf(spend);
      const known = spend.unpricedRequests === 0 ? cost : null;
      return { ...estimate, requests: Math.round(requests), tokens: Math.round(tokens), cost: known };
    },
  ),
  startTestRun: operation(
    {
      ...planned,
      method: "POST",
      path: "/agents/{agentId}/test-runs",
      summary: "Run scenarios. While the very same run is under way, this answers with that one",
      bodyBytes: PLAN_BYTES,
      status: 202,
      result: testRunSchema,
    },
    async (caller, { agentId }, plan) =>
      (await agentExists(caller.db, agentId))
        ? testRunResult(caller.db, await startRun(caller, agentId, plan, caller.person.name))
        : null,
  ),
  getTestRun: operation(
    {
      method: "GET",
      path: "/test-runs/{testRunId}",
      summary: "Read a run's progress, and how many tries of each scenario passed",
      guard: { need: "view" },
      params: { testRunId: id },
      result: testRunSchema,
    },
    ({ db }, { testRunId }) => testRunResult(db, testRunId),
  ),
};
