import pLimit from "p-limit";
import { giveWay } from "@/lib/base/give-way";
import { Refusal } from "@/lib/base/refusal";
import type { Scenario } from "@/lib/engine/calls/scenario";
import { stageFor, tryScenario } from "@/lib/engine/converse/try-scenario";
import { withInferredTools } from "@/lib/engine/replay/infer-tools";
import { callsOnRecord } from "@/lib/features/shared/calls-on-record";
import type { JobContext } from "@/lib/features/shared/job-context";
import { withModels } from "@/lib/features/shared/job-context";
import { openJudges } from "@/lib/features/shared/open-judges";
import { agentToReplay } from "@/lib/features/shared/stored-knowledge";
import type { Queries } from "@/lib/store/database";
import { agentModelOf } from "@/lib/store/queries/agent-model";
import type { TryKey } from "@/lib/store/queries/test-tries";
import { saveTry } from "@/lib/store/queries/test-tries";
import { versionById } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";

type OpenTry = TryKey & { scenario: Scenario };

/** Other agents get their turn between rounds, when no conversation would be cut off. */
const ROUND_PER_REQUEST_AT_ONCE = 8;

async function openTries(db: Queries, runId: string): Promise<{ open: OpenTry[]; total: number }> {
  const results = await db.testResult.findMany({
    where: { runId },
    select: { id: true, planned: true, scenario: true },
    orderBy: { id: "asc" },
  });
  const played = await db.testTry.findMany({ where: { result: { runId } }, select: { resultId: true, number: true } });
  const done = new Set(played.map(({ resultId, number }) => `${resultId} ${number}`));
  const all = results.flatMap(({ id: resultId, planned, scenario: json }) => {
    const scenario = stored("scenario", json);
    return Array.from({ length: planned }, (_, at) => ({ resultId, number: at + 1, scenario }));
  });
  return { open: all.filter(({ resultId, number }) => !done.has(`${resultId} ${number}`)), total: all.length };
}

/** Each try is saved as it ends, so running it again plays only those that are left. */
export function runTests(context: JobContext): Promise<null> {
  const { db, job, settings, signal, report } = context;
  return withModels(context, async (models) => {
    const run = await db.testRun.findUniqueOrThrow({ where: { id: job.id } });
    const { open, total } = await openTries(db, run.id);
    let done = total - open.length;
    const model = await agentModelOf(db, job.agentId, settings.models);
    if (done > 0 && run.model !== model)
      throw new Refusal(`It began with ${run.model}, and ${model} plays the agent now. Start a new run.`);
    await db.testRun.update({ where: { id: run.id }, data: { model } });

    const base = await versionById(db, run.versionId);
    const version = { ...base, workflow: stored("workflow", run.workflow) ?? base.workflow };
    const today = await agentToReplay(context, version);
    const calls = await callsOnRecord(db, job.agentId, today.scenarios);
    const agent = withInferredTools(today, calls);
    const { judge } = await (await openJudges(context, models.judge)).on(version);
    const live = { ...agent, workflow: base.workflow };
    const stage = stageFor(agent, calls, { model: models.agent, judge, now: run.createdAt, signal, live });

    const stops: unknown[] = [];
    const inTurn = pLimit(1);
    async function play({ scenario, ...key }: OpenTry): Promise<void> {
      if (stops.length > 0) return;
      await giveWay(signal);
      const tried = await tryScenario(agent, scenario, key.number - 1, stage);
      signal.throwIfAborted();
      await inTurn(() => db.$transaction((tx) => saveTry(tx, key, tried)));
      report({ work: { done: ++done, total }, model: null });
    }
    report({ work: { done, total } });
    const { concurrency } = models.agent;
    while (open.length > 0) {
      const round = open.splice(0, concurrency * ROUND_PER_REQUEST_AT_ONCE);
      // Those under way may still finish, and are paid for.
      await pLimit(concurrency).map(round, (each) => play(each).catch((error: unknown) => stops.push(error)));
      if (stops.length > 0) throw stops[0];
      if (open.length > 0) await context.offerTurn();
    }
    return null;
  });
}
