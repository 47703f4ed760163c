import pLimit from "p-limit";
import { required } from "@/lib/base/invariant";
import type { Scenario } from "@/lib/engine/calls/scenario";
import { isUnmetCondition } from "@/lib/engine/check/goals/scenario-faults";
import { unchecked } from "@/lib/engine/check/values/turn-verdict";
import { callFor, hashOfScenario, tryScenario } from "@/lib/engine/converse/try-scenario";
import type { Agent } from "@/lib/engine/replay/agent";
import { currentTurnOf } from "@/lib/engine/replay/build-request";
import { startNodeOf } from "@/lib/engine/workflow/graph";
import { missOf } from "./assess";
import type { Case } from "./cases";
import type { Miss, Try } from "./evidence";
import type { Entry } from "./plan";
import type { SamplerSetting, Target } from "./sampler";
import type { Trial } from "./trial";
import { turnsIn } from "./trial";
/** One of the agent's scenarios, which no patch may break. */
export function scenarioCase({ workflow }: Agent, scenario: Scenario): Case {
  const recorded = { caller: null, node: startNodeOf(workflow).id, steps: [], reply: "" };
  const callId = scenario.from ?? "";
  return {
    id: `${callId}#scenario-${hashOfScenario(scenario)}`,
    kind: "probe",
    purpose: "scenario",
    callId,
    turn: 0,
    caller: scenario.name,
    call: callFor(scenario, callId, new Date(0)),
    findings: [],
    recorded,
    verdict: unchecked(recorded),
    cause: null,
    truth: null,
  };
}

export async function tryAsScenario(
  version: Agent,
  subject: Case,
  index: number,
  setting: SamplerSetting,
): Promise<Try> {
  const scenario = required(subject.call.scenario, "the case's scenario");
  const made = await tryScenario(version, scenario, index, { ...setting, onRecord: setting.answersFor });
  const { turns } = made.call;
  const played = {
    reason: made.reason,
    turn: turns.at(-1) ?? null,
    earlier: turns.slice(0, -1),
    ...(made.strayed > 0 && { strayed: made.strayed }),
  };
  if (made.outcome === "inconclusive") return { result: "inconclusive", ...played };
  if (made.outcome === "pass") {
    const { faults = [], doubt } = (await setting.liveScenarios.compare(version, subject, made)) ?? {};
    if (faults.length > 0) return { ...played, ...missOf(faults, currentTurnOf(made.call)) };
    return doubt ? { result: "inconclusive", ...played, reason: doubt } : { result: "pass", checked: true, ...played };
  }
  // A wrong answer on the live version does not excuse a patch that no longer gets the job done.
  const found = made.verdicts.flatMap(({ findings }) => findings).filter(({ level }) => level === "serious");
  return {
    result: "miss",
    misses: [...new Set(found.map((each): Miss => (isUnmetCondition(each) ? "lost_goal" : "wrong")))],
    ...played,
  };
}

const TRIES_TO_REACH = 2;

/** The guards without the scenarios that never come to what the candidate changes. Only playing one shows where it goes. */
export async function reachingGuards(
  { guards, difference }: Entry,
  { patched, statuses, batch }: Trial,
): Promise<Target[]> {
  const scenarios = guards.filter(({ subject }) => subject.purpose === "scenario");
  await pLimit(batch).map(scenarios, async (target) => {
    const tries = await patched.first(target, TRIES_TO_REACH);
    if (tries.every((made) => made.turn && !difference.reaches(turnsIn(made))))
      statuses.set(target.subject.id, "untouched");
  });
  return guards.filter(({ subject }) => statuses.get(subject.id) !== "untouched");
}
