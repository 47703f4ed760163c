import { giveWay } from "@/lib/base/give-way";
import { required } from "@/lib/base/invariant";
import { Refusal } from "@/lib/base/refusal";
import type { CheckedCall, Failure } from "@/lib/engine/blame/failure";
import type { RepairEvent } from "@/lib/engine/evolve/events";
import type { RepairEffects } from "@/lib/engine/evolve/repair-failure";
import { givesSeveralReplies } from "@/lib/engine/gate/grouping";
import type { History } from "@/lib/engine/gate/run-gate";
import { askSecondOpinion, type Survivor } from "@/lib/engine/gate/second-opinion/ask-second-opinion";
import { openGuild } from "@/lib/engine/gate/second-opinion/open-guild";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import { readsCalls } from "@/lib/engine/models/claim-model";
import { stopsTheRun } from "@/lib/engine/models/errors";
import { type Estimate, spendOfEstimate } from "@/lib/engine/models/estimate";
import type { Agent } from "@/lib/engine/replay/agent";
import { type JobContext, withModels } from "@/lib/features/shared/job-context";
import { openJudges } from "@/lib/features/shared/open-judges";
import { agentToReplay } from "@/lib/features/shared/stored-knowledge";
import { inBatches } from "@/lib/store/batches";
import type { Repair } from "@/lib/store/generated/client";
import { hashOf } from "@/lib/store/hash";
import { agentModelOf } from "@/lib/store/queries/agent-model";
import { archiveFor } from "@/lib/store/queries/archive";
import { OPEN_FAILURE } from "@/lib/store/queries/failures";
import { CHECKS_VERSION } from "@/lib/store/queries/outdated-calls";
import { mayReceive } from "@/lib/store/queries/recipients";
import {
  describeRepair,
  dropErrors,
  hasTries,
  lastWritten,
  repairById,
  savedSamples,
  saveOpinion,
} from "@/lib/store/queries/repairs";
import { type Version, versionById } from "@/lib/store/queries/versions";
import { secondOpinionHost } from "@/lib/store/settings/outside-services";
import { stored } from "@/lib/store/stored/stored";
import { asOfToday } from "./as-of-today";
import { callsWithinBudget } from "./fit-to-budget";
import { openFailuresAmong } from "./open-failures";
import { pastCallsFor, uncheckedPin } from "./past-calls";
import { recordRepair } from "./record-repair";

type Replay = {
  repair: Repair;
  base: Version;
  /** The generation that an earlier run left, which this run takes up. */
  written: Awaited<ReturnType<typeof lastWritten>>;
  live: Agent;
  /** Reads the past calls, as they are judged today: for these failures, or else for the repair's own. */
  readHistory(failureIds?: string[]): Promise<History>;
  /** The same, narrowed to as many calls as the limits cover for what `estimate` prices. */
  withinBudget(
    history: History,
    failures: Failure[],
    estimate: (sample: History) => Promise<Estimate>,
  ): Promise<History>;
  effects: RepairEffects;
  /** Throws the cap or the outage that a request has met, before anything is kept that a resumed run would not redo. */
  throwIfStopped(): void;
  /** Keeps Guild's opinion of a survivor, where Guild is set up. */
  askOpinion(generation: number, position: number, survivor: Survivor): Promise<void>;
};

/** Sets up a job's replay. Saved tries answer in place of the model, so running it again pays for none twice. */
export function withReplay(context: JobContext, work: (replay: Replay) => Promise<string>): Promise<string> {
  const { db, job, settings, signal, report } = context;
  return withModels(context, async (opened) => {
    const repair = await repairById(db, required(job.repairId, "the job's repair"));
    const base = await versionById(db, repair.baseVersionId);
    // The engine turns a cap or an outage into "inconclusive". The job fails for it, so that it can be resumed.
    let stop: Error | undefined;
    function throwIfStopped(): void {
      if (stop) throw stop;
    }
    function noteStop(error: unknown): never {
      if (stopsTheRun(error)) stop ??= error;
      throw error;
    }
    const watched = (model: ChatModel): ChatModel => ({
      name: model.name,
      concurrency: model.concurrency,
      complete: (request, abort) => model.complete(request, abort).catch(noteStop),
    });
    const { judge } = opened;
    const judges = await openJudges(
      context,
      readsCalls(judge)
        ? watched(judge)
        : judge && { ...judge, weigh: (question, abort) => judge.weigh(question, abort).catch(noteStop) },
    );
    if (judges.revision !== repair.revision)
      throw new Refusal("The knowledge, the rules, a goal or a scenario changed after it began. Start again.");
    const model = await agentModelOf(db, base.agentId, settings.models);
    if (repair.model !== model) {
      if (await hasTries(db, repair.id))
        throw new Refusal(`It began with ${repair.model}, and ${model} plays the agent now.`);
      await dropErrors(db, repair.id);
    }

    const pin = await uncheckedPin(db, base.agentId);
    if (pin) throw new Refusal(`Call ${pin} is pinned, and has yet to be checked. Resume once it is, or unpin it.`);
    await describeRepair(db, repair.id, { model });
    const today = await judges.on(base);
    const live = await agentToReplay(context, base);
    async function readHistory(failureIds = repair.failureId ? [repair.failureId] : []): Promise<History> {
      const { calls: past, ...kept } = await pastCallsFor(db, base, failureIds);
      const calls: CheckedCall[] = [];
      for await (const batch of inBatches(past)) {
        await giveWay(signal);
        for (const checked of batch)
          calls.push(await asOfToday(checked, await judges.on(base, checked.startedAt), today, signal));
      }
      const known = repair.model === model ? repair.grouped : null;
      const grouped = known ?? (await givesSeveralReplies(watched(opened.agent), { live, calls }, signal));
      throwIfStopped();
      await describeRepair(db, repair.id, { grouped });
      const { failureId, thorough } = repair;
      const others = failureId
        ? await openFailuresAmong(db, base, calls, { ...OPEN_FAILURE, id: { not: failureId } })
        : [];
      return {
        live,
        calls,
        ...kept,
        grouped,
        accepted: stored("texts", repair.accepted),
        thorough,
        otherFailures: others,
      };
    }

    const withinBudget: Replay["withinBudget"] = async (history, failures, estimate) => {
      const prices = { agent: opened.priceOf("agent"), ...(today.judge.model && { judge: opened.priceOf("judge") }) };
      await giveWay();
      const calls = await callsWithinBudget(history, failures, settings.limits, async (sample) =>
        spendOfEstimate(await estimate(sample), prices),
      );
      const { agentId } = base;
      await describeRepair(db, repair.id, { callsLeftOut: (await db.call.count({ where: { agentId } })) - calls.size });
      return { ...history, chosen: { calls, of: await db.call.count({ where: { agentId, due: 0 } }) } };
    };

    const written = await lastWritten(db, repair.id);
    const first = written?.number ?? 0;
    const record = recordRepair(db, repair.id, repair.requests);
    function onEvent(event: RepairEvent): Promise<void> {
      if (event.type === "try") report({ model: null });
      return record({
        ...event,
        generation: first + event.generation,
        requests: opened.requests,
        isCutOff: stop !== undefined,
      });
    }
    const models = {
      agent: watched(opened.agent),
      proposer: opened.proposer && watched(opened.proposer),
      get requests(): number {
        return opened.requests;
      },
    };
    // Where Dograh's documents could not be listed, nothing shows that a lookup would find the same.
    const library =
      live.library && (live.library.documents?.map(({ id, hash }) => `${id} ${hash}`).sort() ?? repair.id);
    const grounds = hashOf([
      base.agentId,
      judges.revision,
      today.basis,
      library,
      settings.models.baseUrl,
      CHECKS_VERSION,
    ]);
    const samples = { ...savedSamples(db, repair.id), archive: archiveFor(db, repair, grounds) };
    const note = await work({
      repair,
      base,
      written,
      live,
      readHistory,
      withinBudget,
      throwIfStopped,
      effects: { models, judge: today.judge, signal, samples, onEvent },
      async askOpinion(generation, position, survivor) {
        const guild = (await mayReceive(db, job.agentId, secondOpinionHost(settings))) && settings.guild?.();
        const opinion = guild && (await askSecondOpinion(openGuild(guild), survivor, signal));
        if (opinion) await saveOpinion(db, { repairId: repair.id, number: first + generation }, position, opinion);
      },
    });
    throwIfStopped();
    return note;
  });
}
