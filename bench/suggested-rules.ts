// Checks an agent's calls with only the rules and goals that Regraft suggests for it, through files:
//   npx tsx bench/suggested-rules.ts AGENT_FOLDER EXCHANGE [--by model|wording]
// Answer each EXCHANGE/<name>.request.md in <name>.reply.json, and run it again. It lists the calls that fail.
import { parseArgs } from "node:util";
import { required } from "@/lib/base/invariant";
import { checkCall } from "@/lib/engine/blame/check-call";
import { createJudge } from "@/lib/engine/check/create-judge";
import { outcomeOf } from "@/lib/engine/check/goals/goal-outcomes";
import { rulesByModel, rulesByWording } from "@/lib/engine/probe/prompt-rules";
import { suggestGoals } from "@/lib/engine/probe/suggest-goals";
import { nodeName } from "@/lib/engine/workflow/graph";
import { exitIfUnanswered, modelByFiles } from "./by-files";
import { readRecordedAgent } from "./recorded-agent";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { by: { type: "string", default: "wording" } },
});
const [folder, exchange] = [
  required(positionals[0], "the agent's folder"),
  required(positionals[1], "a folder for the exchange"),
];

const model = modelByFiles(exchange);
const { agent, calls } = await readRecordedAgent(folder);
const { workflow, tools, knowledge } = agent;
const nodeRules = options.by === "model" ? await rulesByModel(model, workflow) : rulesByWording(workflow);
exitIfUnanswered(model.asked, exchange);
const goals = suggestGoals(workflow, tools);
const judge = createJudge(knowledge, model, { workflow, tools, nodeRules, goals });
const checked = await Promise.all(calls.map((call) => checkCall(agent, call, judge)));
exitIfUnanswered(model.asked, exchange);

for (const { node, text } of nodeRules) console.log(`Rule on ${nodeName(workflow, node)}: ${text}`);
for (const { call, findings } of checked) {
  const found = findings.flatMap(({ verdict }, turn) => verdict.findings.map((each) => ({ ...each, turn })));
  const missed = goals.filter((goal) => outcomeOf(goal, call, workflow) === "missed").map(({ name }) => name);
  console.log(
    `Call ${call.id}: ${found.some(({ level }) => level === "serious") ? "FAILS" : "does not fail"}${missed.length > 0 ? `; misses ${missed.join(", ")}` : ""}`,
  );
  for (const { turn, level, failureType, subject, reasoning } of found)
    console.log(`  ${turn} ${level} ${failureType ?? ""} ${subject ? `(${subject}) ` : ""}${reasoning}`);
}
