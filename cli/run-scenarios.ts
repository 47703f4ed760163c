import pLimit from "p-limit";
import { blameCall } from "@/lib/engine/blame/check-call";
import type { CheckedCall } from "@/lib/engine/blame/failure";
import type { Call } from "@/lib/engine/calls/call";
import type { Scenario } from "@/lib/engine/calls/scenario";
import { estimateScenarios } from "@/lib/engine/converse/estimate-scenarios";
import type { ScenarioScore, ScenarioTry } from "@/lib/engine/converse/try-scenario";
import { callFor, scoreOf, stageFor, tryScenario, usualTries } from "@/lib/engine/converse/try-scenario";
import { stopsTheRun } from "@/lib/engine/models/errors";
import type { Agent } from "@/lib/engine/replay/agent";
import type { Checking } from "./checking";
import { tellReplayEstimate } from "./estimates";
import { showProgress } from "./output/progress";
export type ScenarioRun = ScenarioScore & { scenario: Scenario; played: ScenarioTry[] };

/** Plays each of the agent's scenarios several times. Once a model is out or the budget spent, the rest is inconclusive. */
export async function runScenarios(
  agent: Agent,
  calls: Call[],
  checking: Checking,
  tries?: number,
): Promise<ScenarioRun[]> {
  const { scenarios = [] } = agent;
  const { models, judge, stop } = checking;
  tellReplayEstimate(
    checking,
    estimateScenarios(agent, scenarios, Boolean(judge.model), tries),
    "playing the scenarios",
  );
  const stage = stageFor(agent, calls, { model: models.agent, judge, now: new Date() });
  const limit = pLimit(models.agent.concurrency);
  const total = scenarios.reduce((sum, scenario) => sum + (tries ?? usualTries(scenario)), 0);
  let done = 0;

  async function play(scenario: Scenario, index: number): Promise<ScenarioTry> {
    showProgress("Playing scenarios", `${done} of ${total} tries`);
    try {
      if (!stop.reason) return await tryScenario(agent, scenario, index, stage);
    } catch (error) {
      if (!stopsTheRun(error)) throw error;
      stop.reason ??= error.message;
    } finally {
      done += 1;
    }
    return {
      outcome: "inconclusive",
      reason: stop.reason,
      manner: null,
      strayed: 0,
      call: callFor(scenario, "", stage.now),
      verdicts: [],
    };
  }

  return Promise.all(
    scenarios.map(async (scenario) => {
      const played = await Promise.all(
        Array.from({ length: tries ?? usualTries(scenario) }, (_, index) => limit(play, scenario, index)),
      );
      return { ...scoreOf(played), scenario, played };
    }),
  );
}

/** One failed conversation for each scenario that fails, as a call that can be repaired. */
export function failedCallsIn(agent: Agent, runs: ScenarioRun[]): CheckedCall[] {
  return runs.flatMap(({ played }) => {
    const failed = played.find(({ outcome }) => outcome === "fail");
    return failed ? blameCall(agent, failed.call, failed.verdicts) : [];
  });
}
