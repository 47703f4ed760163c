import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { checkCall } from "@/lib/engine/blame/check-call";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import { callFromPlain } from "@/lib/engine/calls/plain-call";
import { createJudge } from "@/lib/engine/check/create-judge";
import { estimateGate } from "@/lib/engine/gate/estimate";
import type { Outcome } from "@/lib/engine/gate/evidence";
import { givesSeveralReplies } from "@/lib/engine/gate/grouping";
import { runGate } from "@/lib/engine/gate/run-gate";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import type { Usage } from "@/lib/engine/models/estimate";
import { type FakeOpenAi, startFakeOpenAi } from "@/test/fakes/openai";
import { runRegraft } from "@/test/harness/program";
import { scriptedModel, scriptedReply } from "./scripted-agent";
import { CANDIDATES, type World } from "./world";

export const CONCURRENCY = 8;

export type GateRun = { candidates: { outcome: Outcome; reason: string }[]; estimated: number } & Usage;

export async function serveAgent(world: World, random: () => number, latency = 0): Promise<FakeOpenAi> {
  // A server writes the replies to one request side by side.
  const waited = new WeakSet<object>();
  const server = await startFakeOpenAi(async (request) => {
    if (latency > 0 && !waited.has(request)) await setTimeout(latency);
    waited.add(request);
    const { text, calls } = scriptedReply(world, request, random);
    return { content: text, tool_calls: calls };
  });
  server.several = world.setting.n ? "given" : "ignored";
  return server;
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
  const { candidates, spend } = JSON.parse(stdout);
  const estimated = Number(/replaying: ([\d,]+)/.exec(stderr)?.[1]?.replaceAll(",", ""));
  return { candidates, estimated, ...spend, requests: server.requests.length };
}

/** The same gate with no process and no HTTP, for the many runs that a rate needs. */
export async function validateInProcess(world: World, random: () => number, thorough: boolean): Promise<GateRun> {
  const knowledge = await readKnowledge([{ name: "prices.md", bytes: new TextEncoder().encode(world.knowledge) }]);
  const live = { workflow: world.workflows.live, tools: [], knowledge };
  const judge = createJudge(knowledge, null);
  const calls = await Promise.all(
    world.calls.map((call) => checkCall(live, callFromPlain(call, live.workflow), judge)),
  );
  const model = scriptedModel(world, random, CONCURRENCY);
  const input = {
    live,
    candidates: CANDIDATES.map((name) => world.workflows[name]),
    calls,
    failures: groupFailures(live.workflow, calls),
    thorough,
    grouped: await givesSeveralReplies(model, { live, calls }),
  };
  const candidates = await runGate(input, { model, judge, now: new Date(), onEvent: () => {} });
  return { candidates, estimated: (await estimateGate(input)).agent.requests, ...model.used };
}
