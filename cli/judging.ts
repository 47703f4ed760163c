import { InputError } from "@/lib/base/input-error";
import { LIMITS } from "@/lib/base/limits";
import { checkCall } from "@/lib/engine/blame/check-call";
import type { CheckedCall } from "@/lib/engine/blame/failure";
import type { Call } from "@/lib/engine/calls/call";
import { conditionsIn } from "@/lib/engine/calls/scenario";
import { createJudge, isSampled } from "@/lib/engine/check/create-judge";
import { goalOutcomes } from "@/lib/engine/check/goals/goal-outcomes";
import { questionsIn } from "@/lib/engine/check/goals/meets";
import { undecided } from "@/lib/engine/check/model/model-verdict";
import { openSenso } from "@/lib/engine/check/senso/open-senso";
import { sensoFromEnv } from "@/lib/engine/check/senso/settings";
import type { Judge, Verdict } from "@/lib/engine/check/verdict";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import { type JudgeModel, readsCalls } from "@/lib/engine/models/claim-model";
import { openEmbedder } from "@/lib/engine/models/embeddings/embedder";
import { ModelError, stopsTheRun } from "@/lib/engine/models/errors";
import type { Models } from "@/lib/engine/models/open-models";
import { modelSettingsFromEnv } from "@/lib/engine/models/settings";
import type { Agent } from "@/lib/engine/replay/agent";
import type { GoalOutcome } from "@/lib/engine/workflow/goals";
import { conditionsOf } from "@/lib/engine/workflow/goals";
import { readRules } from "@/lib/engine/workflow/node-rules";
import { readSource } from "./files";
import type { CallOptions } from "./options";
import { tell, warn } from "./output/terminal";

export const NOT_SAMPLED = "The judge model did not see this call, which is outside the share of calls judged.";

/** `goals` has an outcome for each of the agent's goals. */
export type JudgedCall = CheckedCall & { goals: GoalOutcome[] };

export type Judging = {
  judge: Judge;
  /** Null when only values are checked. */
  judgeModel: JudgeModel | null;
  /** A judge that shows `model` what the real one would be shown, and contacts nothing else. */
  judgeWith(model: JudgeModel): Judge;
  check(call: Call): Promise<JudgedCall>;
  /** Why the judge stopped, once it has. */
  stop: { reason: string | null };
};

export async function openJudging(agent: Agent, models: Models, options: CallOptions): Promise<Judging> {
  const { knowledge, workflow, tools, goals = [], scenarios = [] } = agent;
  const { rules = [], nodeRules = [] } = options.rules
    ? readRules(await readSource(options.rules, LIMITS.workflowBytes), workflow)
    : {};
  const judgeModel = options.judge === "values" ? null : models.judge;
  if (options.rules && !readsCalls(judgeModel)) {
    const cause =
      "only a model that reads whole calls can check rules. Set REGRAFT_JUDGE_MODEL, and leave out --judge.";
    throw new InputError(options.rules, null, cause);
  }
  if (
    !readsCalls(judgeModel) &&
    questionsIn([...goals.flatMap(conditionsOf), ...scenarios.flatMap(conditionsIn)]).length > 0
  )
    warn("Only a model that reads whole calls can answer a question, so those conditions are inconclusive.");
  const senso = sensoFromEnv(process.env);
  if (senso) tell("SENSO_API_KEY is set, so questions that the knowledge leaves open go to Senso.");
  const judge = createJudge(knowledge, judgeModel, {
    rules,
    nodeRules,
    goals,
    // The live one for candidates too, so that a patch cannot rewrite the conditions that it is judged by.
    workflow,
    tools,
    embedder: openEmbedder(modelSettingsFromEnv(process.env)),
    source: senso ? openSenso(senso) : undefined,
  });
  const judgeWith = (model: JudgeModel): Judge =>
    createJudge(knowledge, model, { rules, nodeRules, goals, workflow, tools });
  const stop: Judging["stop"] = { reason: null };
  const unsampled =
    judgeModel && options.sample !== undefined
      ? outsideTheSample(createJudge(knowledge, null, { workflow, tools }), rules.length + nodeRules.length > 0)
      : judge;
  let stopped: Judge | undefined;

  async function checkWith(reader: Judge, call: Call): Promise<JudgedCall> {
    const { findings } = await checkCall(agent, call, reader);
    return { call, findings, goals: await goalOutcomes(goals, call, workflow, reader.model) };
  }
  async function check(call: Call): Promise<JudgedCall> {
    try {
      return await checkWith(isSampled(call.id, options.sample ?? 1) ? judge : unsampled, call);
    } catch (error) {
      if (!stopsTheRun(error)) throw error;
      stop.reason ??= error.message;
      stopped ??= judgeWith(absentModel(stop.reason));
      return checkWith(stopped, call);
    }
  }
  return { judge, judgeModel, judgeWith, check, stop };
}

/** What the free checks settle stands. Any other turn is inconclusive, since no model will read it. */
function outsideTheSample(free: Judge, hasRules: boolean): Judge {
  const marked = (verdict: Verdict): Verdict => {
    const isOpen = verdict.outcome === "inconclusive" || verdict.unchecked.length > 0 || hasRules;
    return isOpen ? undecided(verdict, NOT_SAMPLED) : verdict;
  };
  return {
    judgeCall: async (call, signal) => (await free.judgeCall(call, signal)).map(marked),
    judgeLastTurn: async (call, signal) => marked(await free.judgeLastTurn(call, signal)),
  };
}

/** With it, a sure finding of the free checks still stands, and the other turns are inconclusive for this reason. */
function absentModel(reason: string): ChatModel {
  return { name: "none", concurrency: 1, complete: () => Promise.reject(new ModelError("request", reason)) };
}
