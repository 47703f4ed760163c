import { groupedBy } from "@/lib/base/grouped-by";
import { required } from "@/lib/base/invariant";
import type { Call } from "@/lib/engine/calls/call";
import { isBeingImported } from "@/lib/features/calls/estimate-check";
import type { Database, Transaction } from "@/lib/store/database";
import type { DograhRun } from "@/lib/store/generated/client";
import { countDueCalls } from "@/lib/store/queries/calls";
import { saveBatch } from "@/lib/store/queries/save-calls";
import { enqueue } from "@/lib/store/queue/jobs";
import type { RunOutcome } from "./run-states";

type Imported = { run: DograhRun; call: Call; versionId: string; draftId?: string };
export type Settled = Imported | { run: DograhRun; outcome: RunOutcome };

/** The calls, the record of their runs and the request to check them stand or fall together. */
export function settleRuns(db: Database, agentId: string, settled: Settled[]): Promise<void> {
  const imported = settled.filter((entry) => "call" in entry);
  return db.$transaction(async (tx) => {
    const rows = settled.flatMap((entry) => ("outcome" in entry ? { ...entry.run, ...entry.outcome } : []));
    for (const group of groupedBy(imported, ({ versionId, draftId }) => draftId ?? versionId).values()) {
      const { versionId, draftId } = required(group[0], "a run");
      const calls = group.map(({ call }) => call);
      const saved = await saveBatch(tx, agentId, calls, versionId);
      if (draftId)
        await tx.call.updateMany({
          where: { id: { in: saved.flatMap(({ id, added }) => (added ? id : [])) } },
          data: { draftId },
        });
      for (const [index, { run }] of group.entries()) {
        rows.push({ ...run, state: "imported", callId: required(saved[index], "the saved call").id });
      }
    }
    // Two statements, where updating would take one for each run.
    await tx.dograhRun.deleteMany({ where: { agentId, runId: { in: rows.map(({ runId }) => runId) } } });
    await tx.dograhRun.createMany({ data: rows });
    // A first import's history waits for its last batch, which may hold no call itself.
    const isLast = settled.some(({ run }) => run.state === "waiting") && !(await isBeingImported(tx, agentId));
    if (imported.length > 0 || (isLast && (await countDueCalls(tx, agentId)) > 0)) await requestCheck(tx, agentId);
  });
}

/** A check that has not begun will see the new calls too. */
async function requestCheck(tx: Transaction, agentId: string): Promise<void> {
  if (await tx.job.findFirst({ where: { agentId, kind: "check", status: "queued" }, select: { id: true } })) return;
  await enqueue(tx, { kind: "check", agent: { connect: { id: agentId } } });
}
