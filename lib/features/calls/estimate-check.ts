import { giveWay } from "@/lib/base/give-way";
import type { Call } from "@/lib/engine/calls/call";
import { createJudge, isSampled } from "@/lib/engine/check/create-judge";
import { type JudgeModel, readsCalls } from "@/lib/engine/models/claim-model";
import { costOfEstimate } from "@/lib/engine/models/cost";
import { estimateClaims, estimateRequests } from "@/lib/engine/models/estimate-requests";
import type { Models } from "@/lib/engine/models/open-models";
import { describeSpend } from "@/lib/engine/models/spend";
import type { JobContext } from "@/lib/features/shared/job-context";
import { openBudget } from "@/lib/features/shared/open-budget";
import { agentToday } from "@/lib/features/shared/stored-knowledge";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { setupOf } from "@/lib/store/queries/agents";
import { countDueCalls, nextDueCalls } from "@/lib/store/queries/calls";
import { liveVersion } from "@/lib/store/queries/versions";
import { readForGoals } from "./read-for-goals";

const LONG_HISTORY = 200;

/** A probe was paid for to be judged, so sampling leaves none out. */
export function isForModelJudge(call: Call, rate: number): boolean {
  return call.simulated || isSampled(call.id, rate);
}

/** A connected agent's new calls are checked as they arrive, while its long history waits for a person's yes. */
export async function checkedUnasked(db: Queries, agentId: string): Promise<Prisma.CallWhereInput | undefined> {
  const since = (await db.dograhLink.findUnique({ where: { agentId } }))?.checksFrom;
  return since ? { status: "pending", startedAt: { gte: since } } : undefined;
}

/** Until its first import has ended, an agent's history is neither counted nor left to slow that import down. */
export async function isBeingImported(db: Queries, agentId: string): Promise<boolean> {
  const where = { agentId, state: "waiting", agent: { link: { syncedAt: null } } } as const;
  return (await db.dograhRun.findFirst({ where, select: { runId: true } })) !== null;
}

/** The most that judging the waiting calls would take, when that is enough to ask a person first. Nothing is sent. */
export async function estimateLongCheck({ db, job, settings }: JobContext, models: Models): Promise<string | null> {
  const waiting = await countDueCalls(db, job.agentId);
  if (waiting <= LONG_HISTORY) return null;
  const setup = await setupOf(db, job.agentId);
  const { rules, nodeRules, goals, sampleRate } = setup;
  const { knowledge, workflow, tools } = await agentToday(db, await liveVersion(db, job.agentId));
  const batch = await nextDueCalls(db, job.agentId);
  const judgeAll = (model: JudgeModel): Promise<unknown> => {
    const judge = createJudge(knowledge, model, { rules, nodeRules, goals, workflow, tools });
    return Promise.all(
      batch.map(async ({ call }) => {
        await giveWay();
        await Promise.all([judge.judgeCall(call), readForGoals(judge, setup, call, workflow)]);
      }),
    );
  };
  const scale = (waiting * sampleRate) / batch.length;
  if (!readsCalls(models.judge)) {
    const { requests, inWords } = await estimateClaims(judgeAll, scale);
    return requests > LONG_HISTORY
      ? `Estimate for the built-in judge: ${inWords}. Judging a smaller share of calls takes less.`
      : null;
  }
  const all = await estimateRequests(judgeAll, scale);
  if (all.requests <= LONG_HISTORY) return null;
  const spend = costOfEstimate(all, models.priceOf("judge"));
  const { budget } = await openBudget(db, settings.limits, job);
  const fit = budget.refusalOf(spend) ? " That is more than today's limit for checking leaves." : "";
  return `Estimate for the judge model: ${describeSpend(spend)}.${fit} Judging a smaller share of calls takes less.`;
}
