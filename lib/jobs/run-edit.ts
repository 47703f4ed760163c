import { groupFailures } from "@/lib/blame/group-failures";
import type { RepairStep } from "@/lib/evolve/events";
import { runGate } from "@/lib/gate/run-gate";
import { required } from "@/lib/input/invariant";
import { withInferredTools } from "@/lib/replay/infer-tools";
import { resolvedKeys } from "@/lib/store/failures";
import { fromJson } from "@/lib/store/json";
import type { Edit } from "@/lib/store/repairs";
import type { JobContext } from "./job-context";
import { withReplay } from "./with-replay";

/** A person's edit has to fix one of the open failures, if there are any, and break nothing. */
export function runEdit(context: JobContext): Promise<string> {
  return withReplay(context, async ({ base, written, history, effects, askOpinion }) => {
    const { workflow } = fromJson<Edit>(required(written?.candidates[0], "the edit").body);
    const resolved = await resolvedKeys(context.db, base.agentId);
    const failures = groupFailures(base.workflow, history.calls).filter(({ key }) => !resolved.includes(key));
    const live = withInferredTools(
      history.live,
      history.calls.map(({ call }) => call),
    );
    const { models } = effects;
    const onEvent = (step: RepairStep): void | Promise<void> =>
      effects.onEvent({ ...step, generation: 0, requests: models.requests });

    await onEvent({ type: "started" });
    const decisions = await runGate(
      { ...history, live, failures, candidates: [workflow] },
      { ...effects, model: models.agent, now: new Date(), onEvent },
    );
    const decision = required(decisions[0], "the decision");
    await askOpinion(0, 0, { failures, workflow, decision });
    return decision.reason;
  });
}
