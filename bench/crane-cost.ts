// Tokens and money for one `regraft evolve` of Dograh's crane rental workflow, on a scripted model over HTTP. The
// requests are Regraft's own, counted with gpt-4.1's tokenizer and priced as gpt-4.1. The cache is simulated.
//   npm run build && npx tsx bench/crane-cost.ts crane-rental.json [calls]

import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { required } from "@/lib/base/invariant";
import { writeCalls } from "@/lib/engine/calls/write-calls";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import { spendOn } from "@/lib/engine/models/cost";
import { listPriceOf } from "@/lib/engine/models/price-of";
import { addSpend, dollars, NO_SPEND, type Spend } from "@/lib/engine/models/spend";
import { probeAgent } from "@/lib/engine/probe/probe-agent";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";
import { lenientReply } from "@/test/fakes/lenient-judge";
import { type FakeRequest, startFakeOpenAi } from "@/test/fakes/openai";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { PROGRAM } from "@/test/harness/program";
import { agentReply, callerLines, KNOWLEDGE, proposerReply } from "./crane/scripted-desk";
import { countTokens, PromptCache } from "./crane/token-counter";

const MODEL = "gpt-4.1";
const LATENCY = 20;
const path = resolve(required(process.argv[2], "the path of crane-rental.json"));
const price = required(listPriceOf(MODEL), "the price");
const random = seededRandom(1);

const { workflow } = readWorkflow({ name: path, bytes: await readFile(path) });
const knowledge = await readKnowledge([{ name: "rates.md", bytes: Buffer.from(KNOWLEDGE) }]);
const model: ChatModel = { name: MODEL, concurrency: 1, complete: async (request) => agentReply(request, random) };
const questions = Array.from({ length: Number(process.argv[3] ?? 200) }, () => callerLines(random));
const { calls } = await probeAgent({ workflow, tools: [], knowledge }, model, { questions });

const cache = new PromptCache();
const jobs = new Map<string, Spend>();

function answer(request: FakeRequest): { job: string; content: string; tool_calls?: unknown[] } {
  const [system = "", data = ""] = request.messages.map((message) => ("content" in message ? message.content : ""));
  if (system.startsWith("You repair")) return { job: "Proposer", content: proposerReply(data) };
  if (system.startsWith("You audit")) {
    return { job: jobs.has("Proposer") ? "Judge, replays" : "Judge, past calls", content: lenientReply(data) };
  }
  if (system.startsWith("You compare")) return { job: "Judge, replays", content: '{"verdict": "fine"}' };
  if (system.startsWith("You write test lines")) return { job: "Judge, replays", content: '{"lines": []}' };
  const { text, calls: made } = agentReply(request, random);
  return { job: "Agent", content: text, tool_calls: made };
}

// The script is run once for each reply, and a request's prompt is paid for once.
const usages = new WeakMap<FakeRequest, { completion_tokens: number }>();
const charge = (job: string, spend: Spend): void => void jobs.set(job, addSpend(jobs.get(job) ?? NO_SPEND, spend));

const server = await startFakeOpenAi(async (request) => {
  const { job, ...reply } = answer(request);
  const output = countTokens(reply.content + (reply.tool_calls?.length ? JSON.stringify(reply.tool_calls) : ""));
  const begun = usages.get(request);
  if (begun) {
    begun.completion_tokens += output;
    charge(job, { ...spendOn({ inputTokens: 0, outputTokens: output }, price), requests: 0 });
    return reply;
  }
  const { input, cached, keep } = cache.read(request);
  charge(job, spendOn({ inputTokens: input, cachedTokens: cached, outputTokens: output }, price));
  await setTimeout(LATENCY);
  keep();
  const usage = { prompt_tokens: input, completion_tokens: output, prompt_tokens_details: { cached_tokens: cached } };
  usages.set(request, usage);
  return { ...reply, usage };
});
server.several = "given";

const folder = await mkdtemp(join(tmpdir(), "regraft-bench-"));
await writeFile(join(folder, "rates.md"), KNOWLEDGE);
await writeFile(join(folder, "calls.jsonl"), writeCalls(calls.map((call) => ({ ...call, simulated: false }))));
const line = [PROGRAM, "evolve", "--workflow", path, "--calls", "calls.jsonl", "--knowledge", "rates.md", "--json"];
// Nothing is inherited, so that no service that is set in the shell is contacted.
const env = {
  NODE_ENV: "production",
  REGRAFT_PROVIDER: "openai",
  OPENAI_BASE_URL: server.baseUrl,
  REGRAFT_AGENT_MODEL: MODEL,
} as const;
const { stdout, stderr } = await promisify(execFile)(process.execPath, line, { cwd: folder, env, maxBuffer: 2 ** 26 })
  .finally(server.close)
  .finally(() => rm(folder, { recursive: true }));

const run: { candidates: { operator: string; outcome: string }[]; spend: Spend } = JSON.parse(stdout);
const rows = [...jobs, ["All", [...jobs.values()].reduce(addSpend)] as const].map(([job, spend]) => {
  const { requests, inputTokens, cachedTokens, outputTokens, cost } = spend;
  const uncached = spendOn({ inputTokens, outputTokens }, price).cost;
  const costs = { "no cache": dollars(uncached), "with cache": dollars(cost) };
  return { job, requests, inputTokens, cachedTokens, outputTokens, ...costs };
});
console.log(`${calls.length} calls: ${run.candidates.map((each) => `${each.operator} ${each.outcome}`).join(", ")}`);
console.table(rows);
console.log(stderr.match(/^Estimate.*/gm)?.join("\n"));
console.log(`Regraft reported ${run.spend.requests} requests and ${dollars(run.spend.cost)}.`);
