import type { CheckedCall } from "@/lib/blame/failure";
import { failureKey, groupFailures } from "@/lib/blame/group-failures";
import { repairFailure } from "@/lib/evolve/repair-failure";
import { required } from "@/lib/input/invariant";
import { Refusal } from "@/lib/server/refusal";
import { inBatches } from "@/lib/store/batches";
import { callsForRepair } from "@/lib/store/calls";
import { findFailure } from "@/lib/store/failures";
import { recordRepair } from "@/lib/store/record-repair";
import { describeRepair, repairById, savedSamples } from "@/lib/store/repairs";
import { versionById } from "@/lib/store/versions";
import { asOfToday } from "./as-of-today";
import { type JobContext, withModels } from "./job-context";
import { openJudges } from "./open-judges";

/** After a restart this runs again from the top, and the saved tries answer in place of the model. */
export async function runRepair(context: JobContext): Promise<string> {
  const { db, job, signal, report } = context;
  const repair = await repairById(db, required(job.repairId, "the job's repair"));
  const key = failureKey(required(await findFailure(db, { id: repair.failureId }), "the failure"));
  const base = await versionById(db, repair.baseVersionId);
  const { calls: past, leftOut } = await callsForRepair(db, job.agentId, repair.failureId);

  return withModels(context, repair.requests, async (models) => {
    const judges = await openJudges(context, models.judge);
    if (judges.revision !== repair.revision)
      throw new Refusal("The knowledge or the rules changed after it began. Repair again.");
    const today = await judges.on(base);
    const { agent, judge } = today;
    const calls: CheckedCall[] = [];
    for await (const batch of inBatches(past)) {
      for (const checked of batch)
        calls.push(await asOfToday(checked, await judges.on(base, checked.startedAt), today, signal));
    }
    const failure = groupFailures(base.workflow, calls).find((group) => group.key === key);
    if (!failure)
      throw new Refusal("By today's knowledge, none of these answers is wrong, so there is nothing to repair.");

    await describeRepair(db, repair.id, { model: models.agent.name, callsLeftOut: leftOut });
    const record = recordRepair(db, repair.id, repair.requests);
    const { reason } = await repairFailure(
      { agent, calls, failure },
      {
        models,
        judge,
        signal,
        samples: savedSamples(db, repair.id),
        onEvent(event) {
          if (event.type === "try") report({ model: null });
          return record(event);
        },
      },
    );
    return reason;
  });
}
