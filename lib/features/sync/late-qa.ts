import { DAY_MS } from "@/lib/base/durations";
import { runWithoutCards } from "@/lib/dograh/pull/run-without-cards";
import { type Fetching, fetchRuns } from "@/lib/dograh/runs/fetch-runs";
import type { Call } from "@/lib/engine/calls/call";
import { annotationsSchema, qaIn } from "@/lib/engine/calls/qa";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { BATCH_SIZE } from "@/lib/store/batches";
import type { Database } from "@/lib/store/database";
import { storedCalls } from "@/lib/store/queries/calls";
import { storedFormOf } from "@/lib/store/queries/save-calls";

/** From the start of a call, which may last twenty minutes. QA leaves some calls out, so the wait must end. */
const AWAITED_FOR_MS = 45 * 60_000;
const SHORTEST_WAIT_MS = 25_000;

/** The waits grow with the call's age. */
function nextLook(createdAt: Date): Date | null {
  const age = Date.now() - Number(createdAt);
  return age < AWAITED_FOR_MS ? new Date(Date.now() + Math.max(age / 2, SHORTEST_WAIT_MS)) : null;
}

/** When to ask again for the QA of a call that has just ended, since Dograh writes that after its log. */
export function whenToAskForQa(call: Call, { nodes }: Workflow, createdAt: Date): Date | null {
  const hasQa = nodes.some(({ type, data }) => type === "qa" && data.qa_enabled !== false);
  return hasQa && !call.qa ? nextLook(createdAt) : null;
}

export async function fetchLateQa(
  db: Database,
  agentId: string,
  fetching: Omit<Fetching, "keepsTests">,
): Promise<void> {
  const due = await db.dograhRun.findMany({
    where: {
      agentId,
      state: "imported",
      createdAt: { gt: new Date(Date.now() - DAY_MS) },
      retryAt: { lte: new Date() },
    },
    take: BATCH_SIZE,
  });
  const runs = due.map((run) => ({ ...run, id: run.runId }));
  await fetchRuns({ ...fetching, keepsTests: true }, runs, async ({ runId, callId, createdAt }, fetched) => {
    const run = typeof fetched === "string" ? null : fetched.run;
    // The stored call is masked, and no longer shows which digits were a card's.
    const masked = run && JSON.parse(runWithoutCards(run));
    const qa = qaIn(annotationsSchema.parse(masked?.annotations));
    await db.$transaction(async (tx) => {
      const [kept] = await storedCalls(tx, { id: callId ?? -1 });
      if (kept && qa.length > 0)
        await tx.transcript.update({ where: { callId: kept.id }, data: storedFormOf({ ...kept.call, qa }).transcript });
      const retryAt = kept && qa.length === 0 ? nextLook(createdAt) : null;
      await tx.dograhRun.updateMany({ where: { agentId, runId }, data: { retryAt } });
    });
  });
}
