import { explain } from "@/lib/base/refusal";
import { retryDelayMs } from "@/lib/features/alerts/deliver-alerts";
import { queueAlert } from "@/lib/features/alerts/queue-alert";
import { rollBack } from "@/lib/features/release/roll-back";
import { Stopped } from "@/lib/features/release/stop";
import { eachApart } from "@/lib/features/shared/chore";
import type { Keys, Queries } from "@/lib/store/database";
import type { Watch } from "@/lib/store/generated/client";
import { isConnected } from "@/lib/store/queries/agents";
import { AUTOMATION } from "@/lib/store/queries/audit";
import { liveVersion, versionById } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import { livePromotion, versionBefore } from "./versions-compared";
import { describeWatch, evidenceOfWatch } from "./wording";

const LONGEST_WAIT_MS = 120_000;

/** What the alert about a failed rollback is known by, and what it says comes next. */
async function nextStep(db: Queries, agentId: string, error: unknown): Promise<[string, string]> {
  if (!(await isConnected(db, agentId))) return ["cut off", "Connect it again, or go back in Dograh itself."];
  const needsPerson = error instanceof Stopped && error.stop.kind !== "moved";
  return needsPerson ? ["asks", "Only a person can accept that, with Roll back."] : ["stuck", "Regraft keeps trying."];
}

async function tryRollback(keys: Keys, watch: Watch): Promise<void> {
  const { db } = keys;
  const { versionId, attempts } = watch;
  const version = await versionById(db, versionId);
  const { agentId, agentName, number } = version;
  const { number: to } = await versionBefore(db, version);
  const tell = (what: string, text: string): Promise<void> =>
    queueAlert(db, {
      key: `${what} ${versionId}`,
      topic: "regression",
      agentId,
      text: `${agentName}: ${text}`,
      path: `/agents/${agentId}/versions`,
    });
  try {
    const live = await liveVersion(db, agentId);
    if ((await livePromotion(db, live))?.id === versionId) {
      const figures = { ...watch, goals: stored("watchGoals", watch.goals) };
      const why = `v${number} was clearly worse than v${to}. ${describeWatch(figures)}`;
      const actor = { name: AUTOMATION, automatic: true, evidence: evidenceOfWatch(figures) };
      await rollBack(keys, { agentId, to, seenLive: live.number, why }, actor);
    } else if (live.fixes.some(({ candidateId }) => candidateId === version.release?.candidateId)) {
      await tell(
        "overtaken",
        `v${number} was not rolled back, since that would undo v${live.number}. Its patch is still live.`,
      );
    }
    await db.watch.update({ where: { versionId }, data: { rollBackAt: null, problem: null } });
  } catch (error) {
    const rollBackAt = new Date(Date.now() + retryDelayMs(attempts, LONGEST_WAIT_MS));
    const problem = explain(error);
    // A verdict that was corrected during the try may have called the rollback off.
    const where = { versionId, rollBackAt: { not: null } };
    const { count } = await db.watch.updateMany({ where, data: { rollBackAt, problem, attempts: { increment: 1 } } });
    if (count === 0) return;
    const [what, next] = await nextStep(db, agentId, error);
    await tell(what, `v${number} is worse, and could not be rolled back. ${problem} ${next}`);
  }
}

/** Undoes each automatic promotion that is clearly worse, while it is still the live version. No switch stops it. */
export async function rollBackWorse(keys: Keys): Promise<void> {
  const owed = await keys.db.watch.findMany({ where: { rollBackAt: { lte: new Date() } } });
  await eachApart(owed, (watch) => tryRollback(keys, watch));
}
