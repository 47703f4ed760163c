import { required } from "@/lib/base/invariant";
import type { SourceFile } from "@/lib/base/source-file";
import { redactDefinition } from "@/lib/dograh/secrets/redact";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import type { TurnRef } from "@/lib/engine/calls/call";
import type { RepairStep } from "@/lib/engine/evolve/events";
import { estimateGate } from "@/lib/engine/gate/estimate";
import { runGate } from "@/lib/engine/gate/run-gate";
import { withInferredTools } from "@/lib/engine/replay/infer-tools";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { JobContext } from "@/lib/features/shared/job-context";
import type { Database, Queries } from "@/lib/store/database";
import { isConnected } from "@/lib/store/queries/agents";
import { resolvedKeys } from "@/lib/store/queries/failures";
import { stored } from "@/lib/store/stored/stored";
import type { Edit } from "./edits";
import { queueEdit } from "./queue-edit";
import { withReplay } from "./with-replay";

/** Reads an export from Dograh and queues its replay. */
export async function replayEdit(db: Database, agentId: string, file: SourceFile): Promise<string> {
  const { workflow } = readWorkflow(file);
  // A connected agent's versions are redacted, and its secrets must not come in this way.
  const kept = (await isConnected(db, agentId)) ? (redactDefinition(workflow) as Workflow) : workflow;
  return queueEdit(db, agentId, { file: file.name, workflow: kept }, false);
}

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
  return withReplay(context, async ({ base, written, readHistory, withinBudget, effects, askOpinion }) => {
    const history = await readHistory();
    const { workflow, draft, takesOut } = stored("edit", required(written?.candidates[0], "the edit").body);
    const resolved = await resolvedKeys(context.db, base.agentId);
    const open = groupFailures(base.workflow, history.calls).filter(({ key }) => !resolved.includes(key));
    const failures = draft || takesOut ? [] : open;
    const fixedTurns = await turnsToHold(context.db, history.fixedTurns ?? [], takesOut);
    const takenOut = takesOut && (await context.db.failure.findUnique({ where: { id: takesOut.failureId } }));
    const live = withInferredTools(
      history.live,
      history.calls.map(({ call }) => call),
    );
    const edit = { live, failures, fixedTurns, candidates: [workflow] };
    const { chosen } = await withinBudget(history, failures, (sample) => estimateGate({ ...sample, ...edit }));
    const { models } = effects;
    const onEvent = (step: RepairStep): void | Promise<void> =>
      effects.onEvent({ ...step, generation: 0, requests: models.requests });

    await onEvent({ type: "started" });
    const decisions = await runGate(
      { ...history, ...edit, chosen },
      {
        ...effects,
        model: models.agent,
        now: new Date(),
        onEvent,
        takesOut: takesOut && { failureKey: takenOut?.key },
      },
    );
    const decision = required(decisions[0], "the decision");
    await askOpinion(0, 0, { ...history, failures, workflow, decision });
    return decision.reason;
  });
}
