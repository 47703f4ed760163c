import { giveWay } from "@/lib/base/give-way";
import { required } from "@/lib/base/invariant";
import { maskContacts } from "@/lib/base/privacy/mask";
import { Refusal } from "@/lib/base/refusal";
import type { CheckedCall, Failure } from "@/lib/engine/blame/failure";
import { failureKey, groupFailures } from "@/lib/engine/blame/group-failures";
import { estimateRepairs } from "@/lib/engine/evolve/estimate-repairs";
import { asReplayed, repairFailure } from "@/lib/engine/evolve/repair-failure";
import { documentNames } from "@/lib/engine/propose/document-names";
import { earlierFixes } from "@/lib/engine/propose/earlier-fixes";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { JobContext } from "@/lib/features/shared/job-context";
import { memoryForRepair } from "@/lib/features/shared/shared-memory";
import type { Queries } from "@/lib/store/database";
import { lockedTexts } from "@/lib/store/queries/agents";
import { findFailure } from "@/lib/store/queries/failures";
import { rememberDecision } from "@/lib/store/queries/remember-decision";
import { describeRepair, offeredBefore, repairById } from "@/lib/store/queries/repairs";
import { stored } from "@/lib/store/stored/stored";
import { patchesIn } from "./live-patches";
import { locateCalls, saveLocated } from "./locate-failure";
import { rejectedBefore } from "./rejected-before";
import { withReplay } from "./with-replay";

/** A stored failure as the engine groups it among these calls. */
export async function failureAmong(
  db: Queries,
  id: string,
  workflow: Workflow,
  calls: CheckedCall[],
): Promise<Failure | undefined> {
  const key = failureKey(required(await findFailure(db, { id }), "the failure"));
  return groupFailures(workflow, calls).find((group) => group.key === key);
}

export function runRepair(context: JobContext): Promise<string> {
  return withReplay(context, async (replay) => {
    const { repair, base, written, live, readHistory, withinBudget, effects, throwIfStopped, askOpinion } = replay;
    const failureId = required(repair.failureId, "the repair's failure");
    const { models, judge, signal } = effects;
    if (!written) {
      const located = await locateCalls(context.db, failureId, live, {
        model: models.agent,
        judge,
        signal,
        now: new Date(),
        onProgress: (done, total) => context.report({ work: { done, total } }),
      });
      throwIfStopped();
      await saveLocated(context.db, failureId, located);
      context.report({ work: null });
    }
    const past = await readHistory();
    await giveWay();
    const failure = await failureAmong(context.db, failureId, base.workflow, past.calls);
    if (!failure)
      throw new Refusal("By today's knowledge, none of these answers is wrong, so there is nothing to repair.");

    const patches = written ? [written.candidates.map(({ body }) => stored("candidate", body))] : [];
    const history = await withinBudget(past, [failure], (sample) =>
      estimateRepairs({ ...sample, agent: live, written: patches }, [failure]),
    );
    await giveWay();
    const names = documentNames(
      history.live,
      history.calls.map(({ call }) => call),
    );
    await describeRepair(context.db, repair.id, { documentNames: JSON.stringify(names) });

    await giveWay();
    const source = { agentId: base.agentId, agentName: base.agentName, repairId: repair.id };
    const { reason, generations } = await repairFailure(
      {
        ...history,
        agent: history.live,
        failure,
        rejected: await rejectedBefore(
          context.db,
          { ...(await repairById(context.db, repair.id)), failureId },
          new Set(history.calls.map(({ call }) => call.id)),
        ),
        earlier: earlierFixes(await patchesIn(context.db, base), base.workflow),
        locked: await lockedTexts(context.db, base.agentId),
        more:
          repair.hint === null
            ? undefined
            : { hint: maskContacts(repair.hint), offered: await offeredBefore(context.db, repair) },
        written: patches,
        mostGenerations: repair.replaysOnly || repair.hint !== null || written?.number ? 1 : undefined,
      },
      { ...effects, memory: await memoryForRepair(context.db, context.settings, source) },
    );
    // A rejection that came along from an earlier repair belongs on this one's record too.
    for (const { id } of written?.candidates ?? []) await rememberDecision(context.db, id);
    for (const [generation, { candidates, decisions }] of generations.entries()) {
      const opinions = decisions.map((decision, position) => {
        const candidate = required(candidates[position], "the candidate");
        const workflow = asReplayed(base.workflow, candidate.patch);
        return askOpinion(generation, position, { ...history, failures: [failure], workflow, decision, candidate });
      });
      await Promise.all(opinions);
    }
    return reason;
  });
}
