import pLimit from "p-limit";
import { giveWay } from "@/lib/base/give-way";
import { once } from "@/lib/base/once";
import type { Verdict } from "@/lib/engine/check/verdict";
import type { Agent } from "@/lib/engine/replay/agent";
import { type JobContext, withModels } from "@/lib/features/shared/job-context";
import { type Judges, openJudges } from "@/lib/features/shared/open-judges";
import { CALLS_AT_ONCE, inBatches } from "@/lib/store/batches";
import type { Database } from "@/lib/store/database";
import { setupOf } from "@/lib/store/queries/agents";
import { countDueCalls, nextDueCalls, type StoredCall } from "@/lib/store/queries/calls";
import { correctionsOf } from "@/lib/store/queries/corrections";
import type { Reading } from "@/lib/store/queries/labels/readings";
import { saveReadings } from "@/lib/store/queries/labels/readings";
import { saveFindings, settleDue } from "@/lib/store/queries/save-findings";
import { type Version, versionOfCall } from "@/lib/store/queries/versions";
import { checkedUnasked, estimateLongCheck, isBeingImported, isForModelJudge } from "./estimate-check";
import { judgeInItsDay } from "./judge-in-its-day";
import { readForGoals } from "./read-for-goals";
import { standardOf } from "./standard";
import { withCorrections } from "./with-corrections";

type Judged = StoredCall & { agent: Agent; judged: Verdict[]; standard?: string; reading?: Reading };

/** Corrections are read in the transaction that saves, so that one made during the check is not lost. */
export function saveJudged(db: Database, agentId: string, batch: Judged[]): Promise<void> {
  return db.$transaction(async (tx) => {
    const current = await settleDue(tx, batch);
    for (const standard of new Set(current.flatMap((entry) => entry.standard ?? []))) {
      const ids = current.filter((entry) => entry.standard === standard).map(({ id }) => id);
      await tx.call.updateMany({ where: { id: { in: ids } }, data: { standard } });
    }
    await saveReadings(tx, current);
    const corrections = await correctionsOf(
      tx,
      current.map(({ id }) => id),
    );
    await saveFindings(
      tx,
      agentId,
      current.map((entry) => withCorrections(entry, corrections)),
    );
  });
}

/** Checks the agent's waiting calls, each against the version that it ran on and the documents of its day. */
export function runCheck(context: JobContext): Promise<string | null> {
  const { db, job, signal, report } = context;
  return withModels(context, async (models) => {
    const limit = pLimit(models.judge?.concurrency ?? 1);
    const versions = new Map<string, Promise<Version>>();
    const isEarly = !job.confirmed && (await isBeingImported(db, job.agentId));
    const estimate = models.judge && !job.confirmed && !isEarly && (await estimateLongCheck(context, models));
    const fresh = await checkedUnasked(db, job.agentId);
    const only = estimate || isEarly ? fresh : undefined;
    if (estimate && !only) return estimate;
    const total = await countDueCalls(db, job.agentId, only);
    const open = async (): Promise<Record<"sampled" | "others", Judges>> => ({
      sampled: await openJudges(context, models.judge),
      others: await openJudges(context, null),
    });
    let benches = await open();
    let done = 0;

    async function check(stored: StoredCall, sampleRate: number): Promise<Judged> {
      await giveWay(signal);
      const version = await once(versions, stored.draftId ?? stored.versionId, () => versionOfCall(db, stored));
      const judges = isForModelJudge(stored.call, sampleRate) ? benches.sampled : benches.others;
      const { agent, basis } = await benches.sampled.on(version, stored.startedAt);
      const judged = await judgeInItsDay(judges, version, stored, signal);
      const { judge } = await judges.on(version, stored.startedAt);
      const reading = await readForGoals(judge, judges.setup, stored.call, version.workflow, signal);
      done += 1;
      report({ work: { done, total: Math.max(done, total) } });
      return { ...stored, agent, judged, reading, standard: standardOf(basis, models.judge && sampleRate) };
    }

    for (;;) {
      // The watch waits for new calls, so they go before a long history or a second check.
      const arrived = fresh && !only ? await nextDueCalls(db, job.agentId, fresh) : [];
      const batch = arrived.length > 0 ? arrived : await nextDueCalls(db, job.agentId, only);
      if (batch.length === 0) return estimate && (await countDueCalls(db, job.agentId)) > 0 ? estimate : null;
      if (done > 0) await context.offerTurn();
      const { revision, sampleRate } = await setupOf(db, job.agentId);
      if (revision !== benches.sampled.revision) benches = await open();
      const results = await Promise.allSettled(batch.map((call) => limit(check, call, sampleRate)));
      // What was judged before an outage is kept; the rest stays waiting.
      const judged = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
      for await (const some of inBatches(judged, CALLS_AT_ONCE)) {
        await giveWay();
        await saveJudged(db, job.agentId, some);
      }
      await giveWay();
      const failed = results.find((result) => result.status === "rejected");
      if (failed) throw failed.reason;
    }
  });
}
