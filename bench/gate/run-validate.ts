import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { checkCall } from "@/lib/engine/blame/check-call";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import { callFromPlain } from "@/lib/engine/calls/plain-call";
import { createJudge } from "@/lib/engine/check/create-judge";
import type { Outcome } from "@/lib/engine/gate/evidence";
import { runGate } from "@/lib/engine/gate/run-gate";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import { type FakeOpenAi, startFakeOpenAi } from "@/test/fakes/openai";
import { runRegraft } from "@/test/harness/program";
import { scriptedReply } from "./scripted-agent";
import { CANDIDATES, type World } from "./world";

export const CONCURRENCY = 8;

export type GateRun = { candidates: { outcome: Outcome; reason: string }[]; requests: number };

export function serveAgent(world: World, random: () => number, latency = 0): Promise<FakeOpenAi> {
  return startFakeOpenAi(async (request) => {
    if (latency > 0) await setTimeout(latency);
    const { text, calls } = scriptedReply(world, request, random);
    return { content: text, tool_calls: calls };
  });
}

/** Runs the built `regraft validate` against the scripted agent over HTTP. */
export async function validateOverHttp(world: World, server: FakeOpenAi, thorough: boolean): Promise<GateRun> {
  const folder = await mkdtemp(join(tmpdir(), "regraft-bench-"));
  const files = { ...world.workflows, calls: world.calls };
  for (const [name, content] of Object.entries(files))
    await writeFile(join(folder, `${name}.json`), JSON.stringify(content));
  await writeFile(join(folder, "prices.md"), world.knowledge);
  const line = [
    "validate --workflow live.json --calls calls.json --knowledge prices.md --judge values --json --max-requests 1000000",
    ...CANDIDATES.map((name) => `--candidate ${name}.json`),
    ...(thorough ? ["--thorough"] : []),
  ];
  const env = {
    ...process.env,
    OPENAI_BASE_URL: server.baseUrl,
    REGRAFT_AGENT_MODEL: "scripted",
    REGRAFT_MODEL_CONCURRENCY: `${CONCURRENCY}`,
  };
  const { stdout, stderr } = await runRegraft(line.join(" ").split(" "), { cwd: folder, env });
  if (!stdout) throw new Error(stderr);
  await rm(folder, { recursive: true });
  return { candidates: JSON.parse(stdout).candidates, requests: server.requests.length };
}

/** The same gate with no process and no HTTP, for the many runs that a rate needs. */
export async function validateInProcess(world: World, random: () => number, thorough: boolean): Promise<GateRun> {
  const knowledge = await readKnowledge([{ name: "prices.md", bytes: new TextEncoder().encode(world.knowledge) }]);
  const live = { workflow: world.workflows.live, tools: [], knowledge };
  const judge = createJudge(knowledge, null);
  const calls = await Promise.all(
    world.calls.map((call) => checkCall(live, callFromPlain(call, live.workflow), judge)),
  );
  let requests = 0;
  const model: ChatModel = {
    name: "scripted",
    concurrency: CONCURRENCY,
    async complete(request) {
      requests++;
      return scriptedReply(world, request, random);
    },
  };
  const candidates = await runGate(
    {
      live,
      candidates: CANDIDATES.map((name) => world.workflows[name]),
      calls,
      failures: groupFailures(live.workflow, calls),
      thorough,
    },
    { model, judge, now: new Date(), onEvent: () => {} },
  );
  return { candidates, requests };
}
