import { randomUUID } from "node:crypto";
import { required } from "@/lib/base/invariant";
import { Refusal } from "@/lib/base/refusal";
import { cannotBePlayed, hashOfScenario } from "@/lib/engine/converse/try-scenario";
import { inBatches } from "@/lib/store/batches";
import type { Database, Keys, Queries } from "@/lib/store/database";
import type { TestRun } from "@/lib/store/generated/client";
import { hashOf } from "@/lib/store/hash";
import { setupOf } from "@/lib/store/queries/agents";
import { liveVersions } from "@/lib/store/queries/versions";
import { ACTIVE, enqueue, isActive, queuedAgain, send } from "@/lib/store/queue/jobs";
import { planRun } from "./plan-run";
import type { Plan } from "./test-schemas";

/** Of one agent. */
export const MOST_RUNS = { kept: 30, active: 5 };

async function refuseIfBusy(tx: Queries, agentId: string): Promise<void> {
  if ((await tx.job.count({ where: { agentId, kind: "test", ...ACTIVE } })) >= MOST_RUNS.active)
    throw new Refusal(`${MOST_RUNS.active} runs of this agent have not ended. Wait for one, or cancel it.`);
}

/** Their jobs stay, and with them what they spent. */
async function dropOldRuns(tx: Queries, agentId: string): Promise<void> {
  const old = await tx.testRun.findMany({
    where: { agentId },
    select: { id: true },
    orderBy: { createdAt: "desc" },
    skip: MOST_RUNS.kept,
    take: MOST_RUNS.kept,
  });
  await tx.testRun.deleteMany({ where: { id: { in: old.map(({ id }) => id) }, job: { NOT: ACTIVE } } });
}

/** Queues a run and answers with its id, or with that of the very same run if one is under way. */
export async function startRun(keys: Keys, agentId: string, plan: Plan, by: string): Promise<string> {
  const { revision } = await setupOf(keys.db, agentId);
  const { live, title, changed, planned } = await planRun(keys, agentId, plan);
  const activeKey = `test:${hashOf([live.id, changed, planned])}`;
  return keys.db.$transaction(async (tx) => {
    const same = await tx.job.findUnique({ where: { activeKey }, select: { id: true } });
    if (same) return same.id;
    await refuseIfBusy(tx, agentId);
    // A scenario that went with its call meanwhile must not live on in the run.
    if ((await setupOf(tx, agentId)).revision !== revision)
      throw new Refusal("The agent has just changed. Start again.");
    const id = randomUUID();
    await enqueue(tx, { id, kind: "test", activeKey, agent: { connect: { id: agentId } } });
    const workflow = changed && JSON.stringify(changed);
    await tx.testRun.create({
      data: { id, agentId, target: plan.on, versionId: live.id, title, revision, by, workflow },
    });
    for await (const batch of inBatches(planned)) {
      await tx.testResult.createMany({
        data: batch.map(({ scenario, tries, problem }) => ({
          runId: id,
          name: scenario.name,
          hash: hashOfScenario(scenario),
          callName: scenario.from,
          planned: tries,
          scenario: JSON.stringify(scenario),
          ...(problem && { outcome: "error" as const, reason: cannotBePlayed(problem) }),
        })),
      });
    }
    await dropOldRuns(tx, agentId);
    return id;
  });
}

/** Why a run's tries no longer speak for the agent as it is, or null. It drives the buttons and guards their actions. */
export async function outdatedReason(
  db: Queries,
  { agentId, versionId, revision }: Pick<TestRun, "agentId" | "versionId" | "revision">,
): Promise<string | null> {
  const live = required((await liveVersions(db, [agentId])).get(agentId), "the live version");
  if (!(await db.version.count({ where: { id: versionId, hash: live.hash } }))) return `v${live.number} is live now.`;
  return (await db.agent.count({ where: { id: agentId, revision } }))
    ? null
    : "The scenarios, the knowledge, the rules or the goals changed after this run began.";
}

/** Plays the tries that a run left open. It is the same job, so what it has spent still counts against its limit. */
export function resumeRun(db: Database, id: string): Promise<void> {
  return db.$transaction(async (tx) => {
    const run = await tx.testRun.findUnique({ where: { id }, omit: { workflow: true }, include: { job: true } });
    if (!run) throw new Refusal("This run no longer exists.");
    if (isActive(run.job)) return;
    const outdated = await outdatedReason(tx, run);
    if (outdated) throw new Refusal(`${outdated} Start a new run.`);
    await refuseIfBusy(tx, run.agentId);
    await send(tx, await tx.job.update({ where: { id }, data: queuedAgain() }));
  });
}
