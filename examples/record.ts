import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeCalls } from "@/lib/engine/calls/write-calls";
import { createJudge } from "@/lib/engine/check/create-judge";
import type { RepairEvent } from "@/lib/engine/evolve/events";
import { repairFailure } from "@/lib/engine/evolve/repair-failure";
import { readsCalls } from "@/lib/engine/models/claim-model";
import { type Models, openModels } from "@/lib/engine/models/open-models";
import type { Weighed } from "@/lib/engine/models/recorded-claims";
import { modelSettingsFromEnv } from "@/lib/engine/models/settings";
import { probeAgent } from "@/lib/engine/probe/probe-agent";
import { checkExample, readExample } from "./read-example";

/** The clinic's failure is left for a newcomer to repair live. */
const EXAMPLES = [
  { name: "car-repair-shop", leaveOpen: false },
  { name: "clinic", leaveOpen: true },
];

async function record(folder: string, leaveOpen: boolean, models: Models): Promise<void> {
  const agent = await readExample(folder);
  const questions: string[][] = JSON.parse(readFileSync(join(folder, "callers.json"), "utf8"));
  const probed = await probeAgent(agent, models.agent, { questions });
  if (probed.problems.length > 0) throw new Error(probed.problems.join("\n"));

  const callsFile = { name: "calls.jsonl", bytes: Buffer.from(writeCalls(probed.calls)) };
  const builtIn = models.judge;
  if (!builtIn || readsCalls(builtIn)) throw new Error("The examples are judged by the built-in model.");
  const judge = createJudge(agent.knowledge, builtIn, agent);
  const claims: Weighed[] = [];
  const { calls, failures } = await checkExample(agent, callsFile, {
    ...builtIn,
    async weigh(question) {
      const odds = await builtIn.weigh(question);
      claims.push({ ...question, odds });
      return odds;
    },
  });

  const repairs: { failureKey: string; events: RepairEvent[] }[] = [];
  for (const failure of failures) {
    console.log(`  ${failure.title}${leaveOpen ? " (left open)" : ""}`);
    if (leaveOpen || failure.cause.kind === "source") continue;
    const events: RepairEvent[] = [];
    const onEvent = (event: RepairEvent): void => void events.push(event);
    const [begun, before] = [performance.now(), models.requests];
    const { outcome, reason } = await repairFailure({ agent, calls, failure }, { models, judge, onEvent });
    console.log(`    ${outcome}: ${reason}`);
    console.log(`    ${models.requests - before} requests in ${Math.round((performance.now() - begun) / 1000)} s`);
    repairs.push({ failureKey: failure.key, events });
  }

  const recording = { model: models.agent.name, recordedAt: new Date().toISOString(), claims, repairs };
  writeFileSync(join(folder, callsFile.name), callsFile.bytes);
  writeFileSync(join(folder, "recording.json"), `${JSON.stringify(recording)}\n`);
}

// Always the built-in model, whatever endpoint the shell has set.
const { modelsDir, hubUrl } = modelSettingsFromEnv(process.env);
let stage = "";
const models = openModels(
  { modelsDir, hubUrl, builtInJudge: true },
  {
    onProgress(progress): void {
      if (progress.stage !== stage) console.log(`  (${progress.stage} the model)`);
      stage = progress.stage;
    },
  },
);
const wanted = process.argv.slice(2);
try {
  for (const { name, leaveOpen } of EXAMPLES.filter(({ name }) => wanted.length === 0 || wanted.includes(name))) {
    console.log(name);
    await record(join(import.meta.dirname, name), leaveOpen, models);
  }
} finally {
  await models.close();
}
