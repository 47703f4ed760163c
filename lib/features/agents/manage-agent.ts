import { Refusal } from "@/lib/base/refusal";
import type { Database, Queries } from "@/lib/store/database";
import { agentName, deleteAgent } from "@/lib/store/queries/agents";
import { audit } from "@/lib/store/queries/audit";
import { involvesExample, SAMPLE_DESIGNER } from "@/lib/store/queries/examples";
import { forgetAgent } from "@/lib/store/queries/fix-store";
import { ACTIVE, endJob, startJob } from "@/lib/store/queue/jobs";
import { wipeTraces } from "@/lib/store/wipe-traces";

export function renameAgent(db: Database, agentId: string, name: string, by: string): Promise<void> {
  return db.$transaction(async (tx) => {
    const was = await agentName(tx, agentId);
    if (was === name) return;
    await tx.agent.update({ where: { id: agentId }, data: { name } });
    await tx.fix.updateMany({ where: { agentId }, data: { agentName: name } });
    await audit(tx, {
      kind: "settings",
      agentId,
      by,
      summary: `Renamed ${was} to ${name}.`,
      path: `/agents/${agentId}/settings`,
    });
  });
}

export function changeSampleRate(db: Database, agentId: string, sampleRate: number, by: string): Promise<void> {
  return db.$transaction(async (tx) => {
    const summary = `The judge model now reads ${Math.round(100 * sampleRate)}% of the calls of ${await agentName(tx, agentId)}.`;
    await tx.agent.update({ where: { id: agentId }, data: { sampleRate } });
    await audit(tx, { kind: "settings", agentId, by, summary, path: `/agents/${agentId}/settings` });
  });
}

/** Also cancels the probes of other agents for one of this one's failures. A sample agent's made-up past goes with it. */
export async function discardAgent(tx: Queries, agentId: string): Promise<void> {
  for (const { id, fixedFailureId } of await tx.job.findMany({ where: { ...ACTIVE, fixedFailureId: { not: null } } })) {
    if (await tx.failure.count({ where: { id: fixedFailureId ?? "", agentId } }))
      await endJob(tx, id, "cancelled", null);
  }
  if (await involvesExample(tx, [agentId])) {
    await forgetAgent(tx, agentId);
    await tx.auditEvent.deleteMany({ where: { agentId, by: SAMPLE_DESIGNER } });
  }
  await deleteAgent(tx, agentId);
}

/** Deletes an agent with all that is its own. The audit log stays, and so do the rules that memory learned from it. */
export async function removeAgent(db: Database, agentId: string, by: string): Promise<void> {
  await db.$transaction(async (tx) => {
    const name = await agentName(tx, agentId);
    const unfinished = { agentId, OR: [{ openFor: { not: null } }, { sealedDraft: { not: null } }] };
    if ((await tx.releaseIntent.count({ where: unfinished })) > 0)
      throw new Refusal(
        "A release of this agent is unfinished, and Regraft may hold someone's draft. Settle it first.",
      );
    const evidence = { calls: await tx.call.count({ where: { agentId } }) };
    await discardAgent(tx, agentId);
    await audit(tx, { kind: "deletion", agentId, by, summary: `Removed the agent ${name}.`, evidence });
  });
  await wipeTraces(db);
}

export function startSensoUpload(db: Database, agentId: string): Promise<void> {
  return startJob(db, { kind: "senso", activeKey: `senso:${agentId}`, agent: { connect: { id: agentId } } });
}
