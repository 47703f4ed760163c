import { expect, it } from "vitest";
import { businessOf } from "@/bench/memory/business";
import { TRADES } from "@/bench/memory/trades";
import { checkCall } from "@/lib/engine/blame/check-call";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import { readCalls } from "@/lib/engine/calls/read-calls";
import { createJudge } from "@/lib/engine/check/create-judge";
import { repairFailure } from "@/lib/engine/evolve/repair-failure";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";
import { openStore } from "@/lib/store/open-store";
import { writeSettings } from "@/lib/store/settings/settings";
import { callsFile, knowledgeFile, workflowFile } from "@/test/fixtures/bike-shop";
import { hasEmbedder } from "@/test/harness/real-embedder";
import { VIEWS } from "@/test/harness/views";
import { scratchFolder } from "@/test/harness/workshop";
import { keepRun } from "./keep-run";

it("keeps the same files as one agent with its calls once, and each run's repair", async () => {
  const folder = scratchFolder();
  const { name, workflow } = readWorkflow(workflowFile());
  const agent = { workflow, tools: [], knowledge: await readKnowledge([knowledgeFile()]) };
  const read = await readCalls([callsFile()], workflow, []);
  const calls = await Promise.all(read.calls.map((call) => checkCall(agent, call, createJudge(agent.knowledge, null))));

  for (const reason of ["First run.", "Second run."]) {
    const kept = await keepRun(folder, { name, workflow, tools: [], documents: [knowledgeFile()], calls, model: "m" });
    const { onEvent } = await kept.repairEffects(groupFailures(workflow, calls)[0].key);
    await onEvent({ type: "started", generation: 0, requests: 0 });
    await onEvent({ type: "finished", generation: 0, requests: 7, outcome: "no_fix", reason, recommended: null });
    await kept.close();
  }

  const { db, close } = await openStore(folder);
  await writeSettings(db, { agentModel: "m" });
  const { rows } = await VIEWS.agents(db, {});
  const { rows: failures } = await VIEWS.inbox(db, {});
  expect(rows).toMatchObject([{ name: "Bike shop", calls: { checked: 5, wrong: 1 } }]);
  expect(failures).toMatchObject([{ callCount: 1, status: "no_fix" }]);
  const { repairs, repair } = await VIEWS.failure(db, { id: failures[0].id });
  expect(repairs).toHaveLength(2);
  expect(repair).toMatchObject({ model: "m", requests: 7, round: { reason: "Second run." } });
  await close();
});

it.skipIf(!hasEmbedder)("lets a later run recall the fix of an earlier one in the same folder", async () => {
  const folder = scratchFolder();
  const winners = [];
  for (const trade of TRADES.slice(0, 2)) {
    const { input, effects } = await businessOf(trade, "skips its lookup", "stubborn");
    const { workflow } = input.agent;
    const kept = await keepRun(folder, {
      name: trade.name,
      workflow,
      tools: [],
      documents: [],
      calls: input.calls,
      model: "m",
    });
    winners.push((await repairFailure(input, { ...effects, ...(await kept.repairEffects(input.failure.key)) })).winner);
    await kept.close();
  }
  expect(winners.map(({ origin }) => origin?.agentName)).toEqual([undefined, "garage"]);
});
