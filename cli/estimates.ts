import { counted } from "@/lib/base/wording";
import type { Call } from "@/lib/engine/calls/call";
import { isSampled } from "@/lib/engine/check/create-judge";
import { goalOutcomes } from "@/lib/engine/check/goals/goal-outcomes";
import { type JudgeModel, readsCalls } from "@/lib/engine/models/claim-model";
import { costOfEstimate } from "@/lib/engine/models/cost";
import { type Estimate, spendOfEstimate } from "@/lib/engine/models/estimate";
import { estimateClaims, estimateRequests } from "@/lib/engine/models/estimate-requests";
import { describeSpend, type Spend } from "@/lib/engine/models/spend";
import type { Agent } from "@/lib/engine/replay/agent";
import type { Judging } from "./judging";
import { tell, warn } from "./output/terminal";
import type { CappedModels } from "./with-models";

/** So many calls are a long history, and enough to tell what the rest will take. */
const LONG_HISTORY = 50;

export function tellReplayEstimate(
  { models, judgeModel }: Judging & { models: CappedModels },
  estimate: Estimate,
  job = "replaying",
): void {
  const prices = { agent: models.priceOf("agent"), ...(readsCalls(judgeModel) && { judge: models.priceOf("judge") }) };
  tellEstimate(models, job, spendOfEstimate(estimate, prices));
}

export async function tellCheckEstimate(
  { goals = [], workflow }: Agent,
  { models, judgeWith }: Judging & { models: CappedModels },
  calls: AsyncIterable<Call>,
  rate = 1,
): Promise<void> {
  const first: Call[] = [];
  let total = 0;
  for await (const call of calls) if (isSampled(call.id, rate) && ++total <= LONG_HISTORY) first.push(call);
  if (total < LONG_HISTORY) return;
  const judgeAll = (model: JudgeModel): Promise<unknown> => {
    const judge = judgeWith(model);
    return Promise.all(
      first.flatMap((call) => [judge.judgeCall(call), goalOutcomes(goals, call, workflow, judge.model)]),
    );
  };
  const [job, scale] = [`judging ${counted(total, "call")}`, total / LONG_HISTORY];
  if (readsCalls(models.judge))
    tellEstimate(models, job, costOfEstimate(await estimateRequests(judgeAll, scale), models.priceOf("judge")));
  else tell(`Estimate for ${job}: ${(await estimateClaims(judgeAll, scale)).inWords}.`);
}

export function tellEstimate({ budget }: CappedModels, job: string, spend: Spend): void {
  if (spend.requests === 0) return;
  tell(`Estimate for ${job}: ${describeSpend(spend)}${spend.cost > 0 ? " before caching" : ""}.`);
  const cap = budget.refusalOf(spend)?.cap;
  if (cap) warn(`That is more than --max-${cap} leaves, so the run may stop before it can tell.`);
}
