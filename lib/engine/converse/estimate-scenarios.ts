import type { Call } from "@/lib/engine/calls/call";
import type { Scenario } from "@/lib/engine/calls/scenario";
import { conditionsIn } from "@/lib/engine/calls/scenario";
import { questionsIn } from "@/lib/engine/check/goals/meets";
import { guessTokens } from "@/lib/engine/models/cost";
import type { Estimate, Usage } from "@/lib/engine/models/estimate";
import { scaled, sumOfEstimates, sumOfUsage } from "@/lib/engine/models/estimate";
import type { Agent } from "@/lib/engine/replay/agent";
import { buildRequest } from "@/lib/engine/replay/build-request";
import { speaks } from "@/lib/engine/workflow/graph";
import { usualTries } from "./try-scenario";

/** What a try usually takes: the turns of a caller with a brief, the agent's requests in a turn, and tokens. */
const USUAL = {
  turns: 6,
  requestsPerTurn: 1.7,
  tokensPerTurn: 80,
  callerPrompt: 250,
  judgePrompt: 1_800,
  judgeReplyPerTurn: 50,
  reply: 40,
};

const promptSizes = new WeakMap<Agent, number>();

/** The tokens of an average node's request, before anything is said. What a scenario adds to a prompt is too little to count. */
function promptSize(agent: Agent): number {
  const nodes = agent.workflow.nodes.filter(speaks);
  function tokensAt(node: string): number {
    const turns = [{ caller: "", node, steps: [], reply: "" }];
    const call: Call = { id: "", channel: "text", simulated: true, context: {}, turns };
    return guessTokens(buildRequest(agent, call, new Date(0))).inputTokens;
  }
  const size = promptSizes.get(agent) ?? nodes.reduce((sum, { id }) => sum + tokensAt(id), 0) / nodes.length;
  promptSizes.set(agent, size);
  return size;
}

/** Roughly what one try will ask of each model. The caller is played by the judge's model, where there is one. */
export function estimateTry(agent: Agent, scenario: Scenario, hasJudgeModel: boolean): Estimate {
  const turns = scenario.says?.length ?? USUAL.turns;
  const prompt = promptSize(agent);
  const history = turns * USUAL.tokensPerTurn;
  const usage = (requests: number, input: number, output = USUAL.reply): Usage => ({
    requests,
    inputTokens: requests * input,
    outputTokens: requests * output,
  });
  const playing = usage(turns * USUAL.requestsPerTurn, prompt + history / 2);
  const briefTokens = USUAL.callerPrompt + (scenario.caller?.length ?? 0) / 4;
  const calling = usage(scenario.says ? 0 : turns + 1, briefTokens + history / 2);
  const judging = usage(
    1 + Number(questionsIn(conditionsIn(scenario)).length > 0),
    USUAL.judgePrompt + 2 * prompt + history,
    turns * USUAL.judgeReplyPerTurn,
  );
  return hasJudgeModel
    ? { agent: playing, judge: sumOfUsage([calling, judging]) }
    : { agent: sumOfUsage([playing, calling]), judge: usage(0, 0) };
}

export function estimateScenarios(
  agent: Agent,
  scenarios: Scenario[],
  hasJudgeModel: boolean,
  tries?: number,
): Estimate {
  return sumOfEstimates(
    scenarios.map((scenario) => scaled(estimateTry(agent, scenario, hasJudgeModel), tries ?? usualTries(scenario))),
  );
}
