import { groupFailures } from "@/lib/blame/group-failures";
import { repairFailure } from "@/lib/evolve/repair-failure";
import { required } from "@/lib/input/invariant";
import { callsForRepair } from "@/lib/store/calls";
import { findFailure } from "@/lib/store/failures";
import { recordRepair } from "@/lib/store/record-repair";
import { describeRepair, repairById, savedSamples } from "@/lib/store/repairs";
import { versionById } from "@/lib/store/versions";
import { type JobContext, withEngine } from "./job-context";

/** After a restart this runs again from the top, and the saved tries answer in place of the model. */
export async function runRepair(context: JobContext): Promise<string> {
  const { db, job, signal, report } = context;
  const repair = await repairById(db, required(job.repairId, "the job's repair"));
  const { key } = required(await findFailure(db, { id: repair.failureId }), "the failure");
  const { workflow } = await versionById(db, repair.baseVersionId);
  const { calls, leftOut } = await callsForRepair(db, job.agentId, repair.failureId);
  const failure = required(
    groupFailures(workflow, calls).find((group) => group.key === key),
    "the failed turns",
  );

  return withEngine(context, repair.requests, async ({ parts, models, judge }) => {
    await describeRepair(db, repair.id, { model: models.agent.name, callsLeftOut: leftOut });
    const record = recordRepair(db, repair.id, repair.requests);
    const { reason } = await repairFailure(
      { agent: { ...parts, workflow }, calls, failure },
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
