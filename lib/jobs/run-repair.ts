import type { CheckedCall, Failure } from "@/lib/blame/failure";
import { failureKey, groupFailures } from "@/lib/blame/group-failures";
import { asReplayed, repairFailure } from "@/lib/evolve/repair-failure";
import { required } from "@/lib/input/invariant";
import { maskContacts } from "@/lib/privacy/mask";
import type { Candidate } from "@/lib/propose/candidate";
import { documentNames } from "@/lib/propose/document-names";
import { Refusal } from "@/lib/server/refusal";
import type { Queries } from "@/lib/store/database";
import { findFailure } from "@/lib/store/failures";
import { fromJson } from "@/lib/store/json";
import { lockedTexts } from "@/lib/store/locks";
import { rememberDecision } from "@/lib/store/remember-decision";
import { describeRepair, offeredBefore } from "@/lib/store/repairs";
import type { Workflow } from "@/lib/workflow/schema";
import type { JobContext } from "./job-context";
import { memoryOf } from "./shared-memory";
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
  return withReplay(context, async ({ repair, base, written, history, effects, askOpinion }) => {
    const failureId = required(repair.failureId, "the repair's failure");
    const failure = await failureAmong(context.db, failureId, base.workflow, history.calls);
    if (!failure)
      throw new Refusal("By today's knowledge, none of these answers is wrong, so there is nothing to repair.");

    const names = documentNames(
      history.live,
      history.calls.map(({ call }) => call),
    );
    await describeRepair(context.db, repair.id, { documentNames: JSON.stringify(names) });

    const source = { agentId: base.agentId, agentName: base.agentName, repairId: repair.id };
    const { reason, generations } = await repairFailure(
      {
        ...history,
        agent: history.live,
        failure,
        locked: await lockedTexts(context.db, base.agentId),
        more:
          repair.hint === null
            ? undefined
            : { hint: maskContacts(repair.hint), offered: await offeredBefore(context.db, repair) },
        written: written ? [written.candidates.map(({ body }) => fromJson<Candidate>(body))] : [],
        mostGenerations: repair.replaysOnly || repair.hint !== null || written?.number ? 1 : undefined,
      },
      { ...effects, memory: memoryOf(context.db, context.settings).forRepair(source) },
    );
    // A rejection that came along from an earlier repair belongs on this one's record too.
    for (const { id } of written?.candidates ?? []) await rememberDecision(context.db, id);
    for (const [generation, { candidates, decisions }] of generations.entries()) {
      const opinions = decisions.map((decision, position) => {
        const candidate = required(candidates[position], "the candidate");
        const workflow = asReplayed(base.workflow, candidate.patch);
        return askOpinion(generation, position, { failures: [failure], workflow, decision, candidate });
      });
      await Promise.all(opinions);
    }
    return reason;
  });
}
