import { required } from "@/lib/base/invariant";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import type { TurnRef } from "@/lib/engine/calls/call";
import type { RepairStep } from "@/lib/engine/evolve/events";
import { runGate } from "@/lib/engine/gate/run-gate";
import { withInferredTools } from "@/lib/engine/replay/infer-tools";
import type { JobContext } from "@/lib/features/shared/job-context";
import type { Queries } from "@/lib/store/database";
import { fromJson } from "@/lib/store/json";
import { resolvedKeys } from "@/lib/store/queries/failures";
import type { Edit } from "./edits";
import { withReplay } from "./with-replay";

/** The turns that the version's fixes must go on fixing: all but those of a fix that is being taken out. */
async function turnsToHold(db: Queries, fixedTurns: TurnRef[], takesOut: Edit["takesOut"]): Promise<TurnRef[]> {
  if (!takesOut) return fixedTurns;
  const own = await db.verdict.findMany({
    where: { failureId: takesOut.failureId, call: { name: { in: fixedTurns.map(({ callId }) => callId) } } },
    select: { turn: true, call: { select: { name: true } } },
  });
  return fixedTurns.filter(({ callId, turn }) => !own.some((row) => row.call.name === callId && row.turn === turn));
}

/** An edit must break nothing. One from a file also has to fix one of the open failures, if there are any. */
export function runEdit(context: JobContext): Promise<string> {
  return withReplay(context, async ({ base, written, history, effects, askOpinion }) => {
    const { workflow, draft, takesOut } = fromJson<Edit>(required(written?.candidates[0], "the edit").body);
    const resolved = await resolvedKeys(context.db, base.agentId);
    const open = groupFailures(base.workflow, history.calls).filter(({ key }) => !resolved.includes(key));
    const failures = draft || takesOut ? [] : open;
    const fixedTurns = await turnsToHold(context.db, history.fixedTurns ?? [], takesOut);
    const takenOut = takesOut && (await context.db.failure.findUnique({ where: { id: takesOut.failureId } }));
    const live = withInferredTools(
      history.live,
      history.calls.map(({ call }) => call),
    );
    const { models } = effects;
    const onEvent = (step: RepairStep): void | Promise<void> =>
      effects.onEvent({ ...step, generation: 0, requests: models.requests });

    await onEvent({ type: "started" });
    const decisions = await runGate(
      { ...history, live, failures, fixedTurns, candidates: [workflow] },
      { ...effects, model: models.agent, now: new Date(), onEvent, expectedBack: takenOut?.key },
    );
    const decision = required(decisions[0], "the decision");
    await askOpinion(0, 0, { failures, workflow, decision });
    return decision.reason;
  });
}
