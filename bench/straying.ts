// How often a simulated caller leaves its brief, when it makes an agent's real calls again:
//   npx tsx bench/straying.ts AGENT_FOLDER EXCHANGE [--on built-in|files] [--conversations 20] [--show]
// With "files", the caller is asked in EXCHANGE/caller and the agent in EXCHANGE/agent. A model then reads each
// conversation in EXCHANGE/review. Answer what waits there, and run it again.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { required } from "@/lib/base/invariant";
import type { Call } from "@/lib/engine/calls/call";
import { toolCallsOf } from "@/lib/engine/calls/call";
import { hasSucceeded } from "@/lib/engine/check/goals/meets";
import { briefFromCall } from "@/lib/engine/converse/brief-from-call";
import { simulatedCaller } from "@/lib/engine/converse/caller";
import { converse } from "@/lib/engine/converse/converse";
import type { Manner } from "@/lib/engine/converse/manners";
import { MANNERS } from "@/lib/engine/converse/manners";
import { refuseIfStrayed, StrayError } from "@/lib/engine/converse/straying";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import { openModels } from "@/lib/engine/models/open-models";
import { modelSettingsFromEnv } from "@/lib/engine/models/settings";
import { promptKey } from "@/lib/engine/replay/play-together";
import { isFailedTry, toolAnswers } from "@/lib/engine/replay/tool-answers";
import { exitIfUnanswered, modelByFiles } from "./by-files";
import { readRecordedAgent } from "./recorded-agent";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    on: { type: "string", default: "built-in" },
    conversations: { type: "string", default: "20" },
    show: { type: "boolean" },
  },
});
const [folder, exchange] = [
  required(positionals[0], "the agent's folder"),
  required(positionals[1], "a folder for the exchange"),
];
const MOST_LINES = 8;

const models = openModels(modelSettingsFromEnv(process.env), { maxRequests: Infinity });
mkdirSync(join(exchange, "kept"), { recursive: true });

/** Each run must come to the same conversations, or the replies on file would answer other requests. */
const builtIn: ChatModel = {
  name: models.agent.name,
  concurrency: 1,
  async complete(request) {
    const file = join(exchange, "kept", createHash("sha256").update(promptKey(request)).digest("hex"));
    if (!existsSync(file)) writeFileSync(file, JSON.stringify(await models.agent.complete(request)));
    return JSON.parse(readFileSync(file, "utf8"));
  },
};

const roles = {
  caller: modelByFiles(join(exchange, "caller")),
  agent: modelByFiles(join(exchange, "agent")),
  review: modelByFiles(join(exchange, "review")),
};
const modelFor = (role: "caller" | "agent"): ChatModel => (options.on === "files" ? roles[role] : builtIn);
const { agent, calls } = await readRecordedAgent(folder);
const toolSamples = calls
  .flatMap(({ turns }) => turns.flatMap(toolCallsOf))
  .filter(hasSucceeded)
  .map(({ name, result }) => ({ name, arguments: null, result }));
const worked = agent.tools.map(({ name }) => ({ name, arguments: null, result: '{"status": "success"}' }));
const answersFor = toolAnswers({ ...agent, toolSamples: [...toolSamples, ...worked] }, calls);
const manners = Object.keys(MANNERS) as Manner[];
const counts = { kept: 0, caughtFree: 0, caughtByModel: 0, unfinished: 0 };

const longestFirst = calls.toSorted((a, b) => b.turns.length - a.turns.length);
for (const [index, call] of longestFirst.slice(0, Number(options.conversations)).entries()) {
  const brief = { text: briefFromCall(call), manner: manners[index % manners.length] ?? "plain" };
  const caller = simulatedCaller(modelFor("caller"), brief);
  const player = { model: modelFor("agent"), now: new Date(0), answerTool: answersFor(call, 0, call.turns.length) };
  let played: Call | undefined;
  try {
    played = await converse(agent, { ...call, turns: [] }, caller, player, MOST_LINES);
    await refuseIfStrayed(roles.review, brief, played.turns, 0);
    counts.kept++;
  } catch (error) {
    if (!(error instanceof StrayError || isFailedTry(error))) throw error;
    counts[error instanceof StrayError ? (played ? "caughtByModel" : "caughtFree") : "unfinished"]++;
    if (options.show) console.log(`Call ${call.id}, ${brief.manner}: ${error.message}`);
  }
  for (const { caller: line, reply } of options.show ? (played?.turns ?? []) : [])
    console.log(`  Caller: ${line}\n  Agent: ${reply}`);
}
await models.close();
for (const [role, { asked }] of Object.entries(roles)) exitIfUnanswered(asked, join(exchange, role));
console.log(counts);
