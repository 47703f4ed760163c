import type { CheckedCall } from "@/lib/blame/failure";
import type { RepairEvent } from "@/lib/evolve/events";
import type { RepairEffects } from "@/lib/evolve/repair-failure";
import type { History } from "@/lib/gate/run-gate";
import { askSecondOpinion, type Survivor } from "@/lib/gate/second-opinion/ask-second-opinion";
import { openGuild } from "@/lib/gate/second-opinion/open-guild";
import { required } from "@/lib/input/invariant";
import type { ChatModel } from "@/lib/models/chat-model";
import { stopsTheRun } from "@/lib/models/errors";
import { giveWay } from "@/lib/server/give-way";
import { secondOpinionHost } from "@/lib/server/outside-services";
import { Refusal } from "@/lib/server/refusal";
import { agentModelOf } from "@/lib/store/agent-model";
import { inBatches } from "@/lib/store/batches";
import type { Repair } from "@/lib/store/generated/client";
import { pastCallsFor, uncheckedPin } from "@/lib/store/past-calls";
import { mayReceive } from "@/lib/store/privacy/recipients";
import { recordRepair } from "@/lib/store/record-repair";
import {
  describeRepair,
  dropErrors,
  hasTries,
  lastWritten,
  repairById,
  savedSamples,
  saveOpinion,
} from "@/lib/store/repairs";
import { type Version, versionById } from "@/lib/store/versions";
import { asOfToday } from "./as-of-today";
import { type JobContext, withModels } from "./job-context";
import { openJudges } from "./open-judges";
import { agentToReplay } from "./stored-knowledge";

type Replay = {
  repair: Repair;
  base: Version;
  /** The generation that an earlier run left, which this run takes up. */
  written: Awaited<ReturnType<typeof lastWritten>>;
  history: History;
  effects: RepairEffects;
  /** Keeps Guild's opinion of a survivor, where Guild is set up. */
  askOpinion(generation: number, position: number, survivor: Omit<Survivor, "live" | "calls">): Promise<void>;
};

/** Sets up a job's replay. Saved tries answer in place of the model, so running it again pays for none twice. */
export function withReplay(context: JobContext, work: (replay: Replay) => Promise<string>): Promise<string> {
  const { db, job, settings, signal, report } = context;
  return withModels(context, async (opened) => {
    const repair = await repairById(db, required(job.repairId, "the job's repair"));
    const base = await versionById(db, repair.baseVersionId);
    const guild = (await mayReceive(db, job.agentId, secondOpinionHost(settings))) && settings.guild?.();
    // The engine turns a cap or an outage into "inconclusive". The job fails for it, so that it can be resumed.
    let stop: Error | undefined;
    const watched = (model: ChatModel): ChatModel => ({
      name: model.name,
      concurrency: model.concurrency,
      complete: (request, abort) =>
        model.complete(request, abort).catch((error: unknown) => {
          if (stopsTheRun(error)) stop ??= error;
          throw error;
        }),
    });
    const judges = await openJudges(context, opened.judge && watched(opened.judge));
    if (judges.revision !== repair.revision)
      throw new Refusal("The knowledge or the rules changed after it began. Start again.");
    const model = await agentModelOf(db, base.agentId, settings.models);
    if (repair.model !== model) {
      if (await hasTries(db, repair.id))
        throw new Refusal(`It began with ${repair.model}, and ${model} plays the agent now.`);
      await dropErrors(db, repair.id);
    }

    const pin = await uncheckedPin(db, base.agentId);
    if (pin) throw new Refusal(`Call ${pin} is pinned, and has yet to be checked. Resume once it is, or unpin it.`);
    const { calls: past, leftOut, ...kept } = await pastCallsFor(db, base, repair.failureId);
    const today = await judges.on(base);
    const calls: CheckedCall[] = [];
    for await (const batch of inBatches(past)) {
      await giveWay(signal);
      for (const checked of batch)
        calls.push(await asOfToday(checked, await judges.on(base, checked.startedAt), today, signal));
    }
    await describeRepair(db, repair.id, { model, callsLeftOut: leftOut });

    const written = await lastWritten(db, repair.id);
    const first = written?.number ?? 0;
    const record = recordRepair(db, repair.id, repair.requests);
    function onEvent(event: RepairEvent): Promise<void> {
      if (event.type === "try") report({ model: null });
      return record({ ...event, generation: first + event.generation });
    }
    const models = {
      agent: watched(opened.agent),
      proposer: opened.proposer && watched(opened.proposer),
      get requests(): number {
        return opened.requests;
      },
    };
    const history = { live: await agentToReplay(context, base), calls, ...kept, thorough: repair.thorough };
    const note = await work({
      repair,
      base,
      written,
      history,
      effects: { models, judge: today.judge, signal, samples: savedSamples(db, repair.id), onEvent },
      async askOpinion(generation, position, survivor) {
        const opinion = guild && (await askSecondOpinion(openGuild(guild), { ...history, ...survivor }, signal));
        if (opinion) await saveOpinion(db, { repairId: repair.id, number: first + generation }, position, opinion);
      },
    });
    if (stop) throw stop;
    return note;
  });
}
