import { createHash } from "node:crypto";
import { counted } from "@/lib/base/wording";
import type { Call } from "@/lib/engine/calls/call";
import { callIsOver } from "@/lib/engine/calls/results";
import type { Scenario } from "@/lib/engine/calls/scenario";
import { conditionsIn } from "@/lib/engine/calls/scenario";
import { isUnmetCondition } from "@/lib/engine/check/goals/scenario-faults";
import { isSmallTalk } from "@/lib/engine/check/small-talk";
import type { Fault, Judge, Verdict } from "@/lib/engine/check/verdict";
import { fault, withFindings } from "@/lib/engine/check/verdict";
import { BUILT_IN_MODEL } from "@/lib/engine/models/built-in/model-source";
import { isFailedRequest } from "@/lib/engine/models/errors";
import type { Agent } from "@/lib/engine/replay/agent";
import { currentTurnOf } from "@/lib/engine/replay/build-request";
import { extract } from "@/lib/engine/replay/extract";
import type { Player } from "@/lib/engine/replay/play-turn";
import { asToolSample } from "@/lib/engine/replay/read-tool-samples";
import type { AnswerTool } from "@/lib/engine/replay/tool-answers";
import { isFailedTry, sampleFor, toolAnswers } from "@/lib/engine/replay/tool-answers";
import { sentencesOf } from "@/lib/engine/values/clauses";
import { problemWith } from "@/lib/engine/workflow/conditions";
import { conditionsOf } from "@/lib/engine/workflow/goals";
import { scriptedCaller, simulatedCaller } from "./caller";
import { converse } from "./converse";
import type { Manner } from "./manners";
import { MANNERS } from "./manners";
import { refuseIfStrayed, StrayError } from "./straying";
import type { WriteAnswers } from "./write-answers";
import { answerWriter } from "./write-answers";
export type ScenarioOutcome = "pass" | "fail" | "inconclusive";

/** One playing of a scenario. `call` has no turns where it could not be finished. */
export type ScenarioTry = {
  outcome: ScenarioOutcome;
  reason: string;
  /** Null where the caller's lines are fixed. */
  manner: Manner | null;
  /** The conversations before this one that were dropped, because the caller left its brief. */
  strayed: number;
  call: Call;
  verdicts: Verdict[];
};

/** What a scenario is played with. `model` plays the agent, and the caller too where the judge has no model. */
export type Stage = Pick<Player, "model" | "now" | "signal" | "live"> & {
  judge: Judge;
  /** What the agent's past calls and samples answer for a tool. */
  onRecord: () => AnswerTool;
  writeAnswers: WriteAnswers;
};

export function stageFor(agent: Agent, calls: Call[], effects: Omit<Stage, "onRecord" | "writeAnswers">): Stage {
  return {
    ...effects,
    onRecord: toolAnswers(agent, calls),
    writeAnswers: answerWriter(effects.judge.model, calls, effects.signal),
  };
}

const ROTA = Object.keys(MANNERS) as Manner[];

/** A caller with a brief is played once in each manner. */
export const usualTries = ({ says }: Scenario): number => (says ? 3 : ROTA.length);

export const ATTEMPTS_PER_TRY = 3;

/** The scenario's own samples answer first, so that it plays the same with and without the agent's past calls. */
function answersIn(scenario: Scenario, { onRecord, writeAnswers }: Stage): AnswerTool {
  const own = (scenario.toolSamples ?? []).map(asToolSample);
  const others = onRecord();
  const answer: AnswerTool = (asked, tool) => sampleFor(own, asked) ?? others(asked, tool);
  return writeAnswers(answer, own, hashOfScenario(scenario));
}

export const hashOfScenario = (scenario: Scenario): string =>
  createHash("sha256").update(JSON.stringify(scenario)).digest("hex").slice(0, 12);

async function play(agent: Agent, begun: Call, scenario: Scenario, manner: Manner, stage: Stage): Promise<Call> {
  const { says, caller: text = "" } = scenario;
  const { model, judge, now, signal, live } = stage;
  const player = { model, now, signal, live, answerTool: answersIn(scenario, stage) };
  const brief = { text, manner };
  const caller = says ? scriptedCaller(says, 1) : simulatedCaller(judge.model ?? model, brief, signal);
  const call = await converse(agent, begun, caller, player, says?.length);
  if (!says && judge.model) await refuseIfStrayed(judge.model, brief, call.turns, 0, signal);
  const conditions = [...conditionsIn(scenario), ...(agent.goals ?? []).flatMap(conditionsOf)];
  try {
    return { ...call, extracted: await extract(agent.workflow, call, player) };
  } catch (error) {
    // Dograh too goes on without variables that it cannot read, which matters only where one is asked about.
    if (isFailedRequest(error) && !conditions.some((each) => "variable" in each)) return call;
    throw error;
  }
}

/** The call of a scenario before anything is said. */
export function callFor(scenario: Scenario, id: string, now: Date): Call {
  const { context = {}, startedAt = now.toISOString() } = scenario;
  return { id, channel: "text", simulated: true, logged: true, context, startedAt, scenario, turns: [] };
}

type Result = Pick<Verdict, "outcome" | "reasoning">;

const PASSES: Result = { outcome: "pass", reasoning: "Its conditions hold, and the check found nothing wrong." };

/** Where nothing is expected, a call that ends before its lines are said has not been put to the test. */
function untested({ says = [], expect = [] }: Scenario, { turns }: Call): Result | undefined {
  const unsaid = says.slice(turns.length - 1);
  if (expect.length > 0 || unsaid.flatMap(sentencesOf).every(({ text }) => isSmallTalk(text))) return undefined;
  return {
    outcome: "inconclusive",
    reasoning: `The agent ended the call while the caller had ${counted(unsaid.length, "line")} left to say.`,
  };
}

/** It passes when its conditions hold and the check finds nothing wrong. An outage or a spent budget rejects. */
export async function tryScenario(agent: Agent, scenario: Scenario, index: number, stage: Stage): Promise<ScenarioTry> {
  const manner = ROTA[index % ROTA.length] ?? "plain";
  const begun = callFor(scenario, `scenario-${hashOfScenario(scenario)}-${index + 1}`, stage.now);
  for (let strayed = 0; ; ) {
    const known = { manner: scenario.says ? null : manner, strayed };
    try {
      const call = await play(agent, begun, scenario, manner, stage);
      const judged = withLastSilence(agent, call, await stage.judge.judgeCall(call, stage.signal));
      const mayHaveStrayed = !scenario.says && !stage.judge.model && stage.model.name === BUILT_IN_MODEL.name;
      const verdicts = mayHaveStrayed ? judged.map(withConditionsInDoubt) : judged;
      const [worst] = ["fail", "inconclusive"].flatMap((outcome) =>
        verdicts.filter((each) => each.outcome === outcome),
      );
      const { outcome, reasoning } = worst ?? untested(scenario, call) ?? PASSES;
      return { ...known, outcome, reason: reasoning, call, verdicts };
    } catch (error) {
      const isStray = error instanceof StrayError;
      if (isStray && ++strayed < ATTEMPTS_PER_TRY) continue;
      if (!isStray && !isFailedTry(error)) throw error;
      return { ...known, strayed, outcome: "inconclusive", reason: error.message, call: begun, verdicts: [] };
    }
  }
}

/** The built-in model leaves half of its briefs unnoticed, so where the call went is not the agent's doing alone. */
function withConditionsInDoubt(verdict: Verdict): Verdict {
  if (!verdict.findings.some(isUnmetCondition)) return verdict;
  const why =
    "The built-in model played the caller, and may have led the call elsewhere. Use fixed lines, or a judge model.";
  const inDoubt = (found: Fault): Fault => fault({ level: "doubt", reasoning: `${found.reasoning} ${why}` });
  return withFindings(
    verdict,
    verdict.findings.map((found) => (isUnmetCondition(found) ? inDoubt(found) : found)),
  );
}

/** On a real call, silence in the last turn may be a caller who hung up first. A simulated one waited. */
export function withLastSilence({ workflow }: Agent, call: Call, verdicts: Verdict[]): Verdict[] {
  const last = currentTurnOf(call);
  if (last.reply.trim() !== "" || callIsOver(workflow, last)) return verdicts;
  const silence = fault({ level: "serious", failureType: "missing_info", reasoning: "The agent said nothing." });
  return verdicts.map((verdict, at) =>
    at === verdicts.length - 1 ? withFindings(verdict, [silence, ...verdict.findings]) : verdict,
  );
}

export type ScenarioScore = { outcome: ScenarioOutcome; passed: number; tries: number; reason: string };

/** One failed try fails the scenario, since a caller would have met it. Only passes all round are a pass. */
export function scoreOf(tries: Pick<ScenarioTry, "outcome" | "reason">[]): ScenarioScore {
  const [worst] = ["fail", "inconclusive", "pass"].flatMap((outcome) =>
    tries.filter((each) => each.outcome === outcome),
  );
  const passed = tries.filter(({ outcome }) => outcome === "pass").length;
  return {
    outcome: worst?.outcome ?? "inconclusive",
    passed,
    tries: tries.length,
    reason: worst?.reason ?? "It was not tried.",
  };
}

/** Why the scenario cannot be played on this workflow, which would otherwise count as a miss. It follows a colon. */
export function problemIn(scenario: Scenario, { workflow, tools }: Pick<Agent, "workflow" | "tools">): string | null {
  return conditionsIn(scenario).flatMap((each) => problemWith(each, workflow, tools) ?? [])[0] ?? null;
}

export const cannotBePlayed = (problem: string): string => `This scenario cannot be played: ${problem}`;
