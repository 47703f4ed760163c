// Records the sample data by running the built-in model through each story: npm run examples:record [-- clinic]

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { SourceFile } from "@/lib/base/source-file";
import { writeCalls } from "@/lib/engine/calls/write-calls";
import { createJudge } from "@/lib/engine/check/create-judge";
import type { RepairEvent } from "@/lib/engine/evolve/events";
import type { RepairInput } from "@/lib/engine/evolve/repair-failure";
import { repairFailure } from "@/lib/engine/evolve/repair-failure";
import { readsCalls } from "@/lib/engine/models/claim-model";
import type { Models } from "@/lib/engine/models/open-models";
import { openModels } from "@/lib/engine/models/open-models";
import { modelSettingsFromEnv } from "@/lib/engine/models/settings";
import { probeAgent } from "@/lib/engine/probe/probe-agent";
import { playStory } from "@/lib/features/samples/play-story";
import type { Performer, Recording } from "@/lib/features/samples/recording";
import { callsFileOf } from "@/lib/features/samples/recording";
import { agentToday } from "@/lib/features/shared/stored-knowledge";
import { openStore } from "@/lib/store/open-store";
import { SAMPLE_AGENTS } from "@/lib/store/queries/examples";

async function repairLive(input: RepairInput, models: Models): Promise<RepairEvent[]> {
  const { agent, failure } = input;
  const events: RepairEvent[] = [];
  const [begun, before] = [performance.now(), models.requests];
  console.log(`  Repairing: ${failure.title}`);
  await repairFailure(
    { ...input, grouped: true },
    {
      models,
      judge: createJudge(agent.knowledge, models.judge, agent),
      onEvent(event): void {
        if (event.type !== "step") events.push(event);
        if (event.type === "decided") console.log(`    ${"ABC"[event.candidate]}: ${event.decision.reason}`);
      },
    },
  );
  console.log(`    ${models.requests - before} requests in ${Math.round((performance.now() - begun) / 1000)} s`);
  return events;
}

/** The story is played into a database that is thrown away. Its files are written only when all of it went through. */
async function record(folder: string, models: Models): Promise<void> {
  const { judge } = models;
  if (!judge || readsCalls(judge)) throw new Error("The sample data is judged by the built-in model.");
  const scratch = mkdtempSync(join(tmpdir(), "regraft-recording-"));
  const { db, secret, close } = await openStore(scratch);
  const recording: Recording = { model: models.agent.name, claims: [], repairs: {} };
  const files: SourceFile[] = [];
  const performer: Performer = {
    judge: {
      ...judge,
      async weigh(question) {
        const odds = await judge.weigh(question);
        const claim = { ...question, odds };
        if (!recording.claims.some((known) => isDeepStrictEqual(known, claim))) recording.claims.push(claim);
        return odds;
      },
    },
    async answer(live, questions) {
      console.log(`  ${questions.length} calls to v${live.number}`);
      const { calls, problems } = await probeAgent(await agentToday(db, live), models.agent, { questions });
      if (problems.length > 0) throw new Error(problems.join("\n"));
      const numbered = calls.map((call, index) => ({ ...call, id: String(100 * live.number + index + 1) }));
      const file = { name: callsFileOf(live.number), bytes: Buffer.from(writeCalls(numbered)) };
      files.push(file);
      return file;
    },
    async repair(input, rootCause) {
      recording.repairs[rootCause] = await repairLive(input, models);
      return recording.repairs[rootCause];
    },
  };
  try {
    await playStory({ db, secret }, folder, performer);
  } finally {
    await close();
    rmSync(scratch, { recursive: true });
  }
  for (const { name, bytes } of files) writeFileSync(join(folder, name), bytes);
  writeFileSync(join(folder, "recording.json"), `${JSON.stringify(recording)}\n`);
}

// Always the built-in model, whatever endpoint the shell has set.
const { modelsDir, hubUrl } = modelSettingsFromEnv(process.env);
const models = openModels({ modelsDir, hubUrl, builtInJudge: true });
const wanted = process.argv.slice(2);
try {
  for (const name of SAMPLE_AGENTS.filter((name) => wanted.length === 0 || wanted.includes(name))) {
    console.log(name);
    await record(join(import.meta.dirname, name), models);
  }
} finally {
  await models.close();
}
