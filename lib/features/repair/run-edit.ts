import { required } from "@/lib/base/invariant";
import { Refusal } from "@/lib/base/refusal";
import type { SourceFile } from "@/lib/base/source-file";
import { redactDefinition } from "@/lib/dograh/secrets/redact";
import type { Failure } from "@/lib/engine/blame/failure";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import type { RepairStep } from "@/lib/engine/evolve/events";
import { asReplayed } from "@/lib/engine/evolve/repair-failure";
import type { Demands } from "@/lib/engine/gate/decide";
import { estimateGate } from "@/lib/engine/gate/estimate";
import type { GateInput, History } from "@/lib/engine/gate/run-gate";
import { runGate } from "@/lib/engine/gate/run-gate";
import type { GateEffects } from "@/lib/engine/gate/sampler";
import { withInferredTools } from "@/lib/engine/replay/infer-tools";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { JobContext } from "@/lib/features/shared/job-context";
import type { Database, Queries } from "@/lib/store/database";
import { isConnected } from "@/lib/store/queries/agents";
import { alsoMendedBy } from "@/lib/store/queries/also-mended";
import { requireStanding } from "@/lib/store/queries/candidates";
import { findFailure, resolvedKeys } from "@/lib/store/queries/failures";
import type { Fix, Version } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import type { Edit } from "./edits";
import { openFailuresAmong } from "./open-failures";
import { queueEdit } from "./queue-edit";
import { withReplay } from "./with-replay";

/** Reads an export from Dograh and queues its replay. */
export async function replayEdit(db: Database, agentId: string, file: SourceFile): Promise<string> {
  const { workflow } = readWorkflow(file);
  // A connected agent's versions are redacted, and its secrets must not come in this way.
  const kept = (await isConnected(db, agentId)) ? (redactDefinition(workflow) as Workflow) : workflow;
  return queueEdit(db, agentId, { file: file.name, workflow: kept }, false);
}

/** What an edit must show besides breaking nothing, and how the gate is to read a failure that comes back. */
type Task = Pick<GateInput, "failures" | "fixedTurns" | "otherFailures" | keyof Demands> &
  Pick<GateEffects, "takesOut">;

/** The version's other fixes must go on holding. The failures that this one mended are expected back. */
async function removalTask(db: Queries, { fixes }: Version, candidateId: string, history: History): Promise<Task> {
  const { fixedTurns = [] } = history;
  const ids = { in: fixes.flatMap((fix) => (fix.candidateId === candidateId ? fix.failureId : [])) };
  const own = await db.verdict.findMany({
    where: { failureId: ids, call: { name: { in: fixedTurns.map(({ callId }) => callId) } } },
    select: { turn: true, call: { select: { name: true } } },
  });
  const failures = await db.failure.findMany({ where: { id: ids }, select: { key: true } });
  return {
    failures: [],
    fixedTurns: fixedTurns.filter(
      ({ callId, turn }) => !own.some((row) => row.call.name === callId && row.turn === turn),
    ),
    takesOut: { failureKeys: failures.map(({ key }) => key).sort() },
  };
}

/** Each patch must fix its own failure, and show again whatever else it mended alone. */
async function combinationTask(db: Queries, base: Version, combines: Fix[], { calls }: History): Promise<Task> {
  const own = combines.map(({ failureId }) => failureId);
  const found = await openFailuresAmong(db, base, calls, { id: { in: own } });
  const [failures, parts, mended]: [Failure[], Workflow[], string[]] = [[], [], []];
  for (const { candidateId, failureId } of combines) {
    const failure = found.find(({ id }) => id === failureId)?.failure;
    if (!failure) {
      const { title } = required(await findFailure(db, { id: failureId }), "the failure");
      throw new Refusal(`By today's knowledge, no answer of “${title}” is wrong. Replay the others without its patch.`);
    }
    failures.push(failure);
    parts.push(asReplayed(parts.at(-1) ?? base.workflow, (await requireStanding(db, candidateId)).patch));
    mended.push(...(await alsoMendedBy(db, candidateId)).map((other) => other.failureId));
  }
  const otherFailures = await openFailuresAmong(db, base, calls, { id: { in: mended, notIn: own } });
  return { failures, parts, otherFailures, mustFix: "all" };
}

/** One from a file has to fix one of the open failures, if there are any. */
async function taskOf(
  db: Queries,
  base: Version,
  { draft, takesOut, combines }: Edit,
  history: History,
): Promise<Task> {
  if (takesOut) return removalTask(db, base, takesOut.candidateId, history);
  if (combines) return combinationTask(db, base, combines, history);
  if (draft) return { failures: [] };
  const resolved = await resolvedKeys(db, base.agentId);
  return { failures: groupFailures(base.workflow, history.calls).filter(({ key }) => !resolved.includes(key)) };
}

export function runEdit(context: JobContext): Promise<string> {
  return withReplay(context, async ({ base, written, readHistory, withinBudget, effects, askOpinion }) => {
    const given = stored("edit", required(written?.candidates[0], "the edit").body);
    const { workflow, combines } = given;
    const history = await readHistory(combines?.map(({ failureId }) => failureId));
    const { takesOut, ...task } = await taskOf(context.db, base, given, history);
    const { failures } = task;
    const live = withInferredTools(
      history.live,
      history.calls.map(({ call }) => call),
    );
    const edit = { ...task, live, candidates: [workflow] };
    const { chosen } = await withinBudget(history, failures, (sample) => estimateGate({ ...sample, ...edit }));
    const { models } = effects;
    const onEvent = (step: RepairStep): void | Promise<void> =>
      effects.onEvent({ ...step, generation: 0, requests: models.requests });

    await onEvent({ type: "started" });
    const decisions = await runGate(
      { ...history, ...edit, chosen },
      { ...effects, model: models.agent, now: new Date(), onEvent, takesOut },
    );
    const decision = required(decisions[0], "the decision");
    await askOpinion(0, 0, { ...history, failures, workflow, decision });
    return decision.reason;
  });
}
