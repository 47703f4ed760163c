import { expect, it } from "vitest";
import { businessOf } from "@/bench/memory/business";
import { checkCall } from "@/lib/engine/blame/check-call";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import { repairFailure } from "@/lib/engine/evolve/repair-failure";
import { ModelError } from "@/lib/engine/models/errors";
import { scriptedModel } from "@/test/fixtures/builders";
import { briefIn, CLINIC, GARAGE, SKIPS } from "@/test/fixtures/memory-story";
import { probeSameShape } from "./probe-same-shape";
import { shapeOf } from "./shape";

async function probeClinic(fixed, itsFault, { maxRequests = 50, model } = {}) {
  const shape = shapeOf(await briefIn(GARAGE, fixed));
  const { input, effects } = await businessOf(CLINIC, itsFault, "obedient");
  const probe = await probeSameShape(input.agent, shape, model ?? effects.models.agent, { maxRequests });
  const checked = await Promise.all(probe.calls.map((call) => checkCall(input.agent, call, effects.judge)));
  return { ...probe, shape, checked, input, effects, failures: groupFailures(input.agent.workflow, checked) };
}

it.each([
  [SKIPS, "answers"],
  ["has no lookup", "answers"],
  ["reads out a stale price", "answers"],
  ["misreads its lookup", "answers"],
  ["takes the wrong route", "welcome"],
])("shows in another agent that it %s, in calls that a repair can start from", async (fault, node) => {
  const { nodes, calls, checked, failures, shape, input, effects } = await probeClinic(fault, fault);
  expect(nodes).toEqual([node]);
  expect(calls.every(({ simulated, turns }) => simulated && turns[0].node === node)).toBe(true);
  expect(failures.map(shapeOf)).toEqual([shape]);
  const repair = await repairFailure({ agent: input.agent, calls: checked, failure: failures[0] }, effects);
  expect(repair.outcome).toBe("fix_found");
});

it("finds nothing wrong in a node of that shape that answers rightly", async () => {
  const { calls, failures } = await probeClinic(SKIPS, "confirms a refused booking");
  expect([calls.length, failures]).toEqual([6, []]);
});

it("spends nothing on an agent with no node of that shape", async () => {
  expect(await probeClinic(SKIPS, "has no lookup")).toMatchObject({ nodes: [], calls: [], requests: 0 });
});

it("stops at its budget or an outage, and keeps the calls that it finished", async () => {
  const { calls, problems, effects } = await probeClinic(SKIPS, SKIPS, { maxRequests: 3 });
  expect([calls.length, effects.models.requests, problems]).toEqual([2, 3, [expect.stringContaining("3 model")]]);
  const model = scriptedModel(() => {
    throw new ModelError("outage", "Down.");
  });
  expect(await probeClinic(SKIPS, SKIPS, { model })).toMatchObject({ calls: [], problems: ["Down."], requests: 1 });
});
