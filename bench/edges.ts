// How often the agent's model takes the edge that a caller's words call for, or stays where none applies:
//   npx tsx bench/edges.ts FOLDER [--part development|held-out]
// The folder holds the public workflows that the cases name. Each agent node is given the set's knowledge to look up.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { required } from "@/lib/base/invariant";
import { type Call, pathOf, type Step, type Turn } from "@/lib/engine/calls/call";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { openModels } from "@/lib/engine/models/open-models";
import { modelSettingsFromEnv } from "@/lib/engine/models/settings";
import { playTurn } from "@/lib/engine/replay/play-turn";
import { toolAnswers } from "@/lib/engine/replay/tool-answers";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";
import { EDGE_SETS, type EdgeCase } from "./edges/cases";
import { share } from "./real-calls/sets";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { part: { type: "string", default: "held-out" } },
});

function callOf({ at: node, said }: EdgeCase): Call {
  const turns = Array.from({ length: said.length / 2 + 1 }, (_, index): Turn => {
    const reply = said[2 * index] ?? "";
    return { caller: said[2 * index - 1] ?? null, node, reply, steps: reply ? [{ node, text: reply, calls: [] }] : [] };
  });
  return { id: "bench", channel: "text", simulated: true, context: {}, turns };
}

const stopAtAnEdge = (steps: Step[]): Step[] | undefined =>
  steps.some(({ calls }) => calls.some(({ transition }) => transition)) ? [] : undefined;

const models = openModels(modelSettingsFromEnv(process.env));
for (const { file, knowledge: text, cases } of EDGE_SETS.filter(({ part }) => part === options.part)) {
  const bytes = readFileSync(join(required(positionals[0], "the folder of workflows"), file));
  const { workflow } = readWorkflow({ name: file, bytes });
  for (const { type, data } of workflow.nodes) if (type === "agentNode") data.document_uuids = ["guide"];
  const agent = {
    workflow,
    tools: [],
    knowledge: await readKnowledge([{ name: "guide.md", bytes: Buffer.from(text) }]),
  };
  const player = {
    model: models.agent,
    answerTool: toolAnswers(agent, [])(),
    now: new Date(),
    knownRest: stopAtAnEdge,
  };
  const [begun, before] = [performance.now(), models.requests];
  const results: { moves: boolean; isRight: boolean }[] = [];
  for (const each of cases) {
    const { turn } = await playTurn(agent, callOf(each), player);
    const reached = pathOf(turn).at(-1);
    results.push({ moves: each.to !== each.at, isRight: reached === each.to });
    const called = turn.steps.flatMap(({ calls }) => calls.map((made) => `${made.name}${made.arguments}`));
    console.log(
      `  ${reached === each.to ? "✓" : "✗"} ${each.at}: ${each.said.at(-1)} → ${[...called, turn.reply].join(" ")}`,
    );
  }
  const score = (moves: boolean): string => {
    const own = results.filter((result) => result.moves === moves);
    return share(own.filter(({ isRight }) => isRight).length, own.length);
  };
  const seconds = Math.round((performance.now() - begun) / 1000);
  console.log(
    `${file}: took the edge ${score(true)}, stayed ${score(false)}; ${models.requests - before} requests, ${seconds} s`,
  );
}
console.log(`${Math.round(process.resourceUsage().maxRSS / 1024)} MB at the peak`);
await models.close();
