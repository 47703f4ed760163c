import { setImmediate } from "node:timers/promises";
import pLimit from "p-limit";
import { checkCall } from "@/lib/blame/check-call";
import { countPendingCalls, nextPendingCalls, type PendingCall } from "@/lib/store/calls";
import { type Checked, saveFindings } from "@/lib/store/save-findings";
import { type Version, versionById } from "@/lib/store/versions";
import { type JobContext, withEngine } from "./job-context";

/** Checks the agent's waiting calls, each against the version that it ran on. */
export function runCheck(context: JobContext): Promise<null> {
  const { db, job, signal, report } = context;
  return withEngine(context, 0, async ({ parts, models, judge }) => {
    const limit = pLimit(models.judge?.concurrency ?? 1);
    const versions = new Map<string, Promise<Version>>();
    const total = await countPendingCalls(db, job.agentId);
    let done = 0;

    async function check({ id, versionId, call }: PendingCall): Promise<Checked> {
      await setImmediate(null, { signal });
      const version = versions.get(versionId) ?? versionById(db, versionId);
      versions.set(versionId, version);
      const { workflow } = await version;
      const checked = await checkCall({ ...parts, workflow }, call, judge, signal);
      done += 1;
      report({ work: { done, total: Math.max(done, total) } });
      return { ...checked, id, workflow };
    }

    for (;;) {
      const batch = await nextPendingCalls(db, job.agentId);
      if (batch.length === 0) return null;
      const results = await Promise.allSettled(batch.map((call) => limit(check, call)));
      // What was judged before an outage is kept; the rest stays waiting.
      await saveFindings(
        db,
        job.agentId,
        results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : [])),
      );
      const failed = results.find((result) => result.status === "rejected");
      if (failed) throw failed.reason;
    }
  });
}
