import { giveWay } from "@/lib/base/give-way";
import { eachApart } from "@/lib/features/shared/chore";
import type { Database } from "@/lib/store/database";
import type { Watch } from "@/lib/store/generated/client";
import { AUTOMATION, audit } from "@/lib/store/queries/audit";
import { rememberDecision } from "@/lib/store/queries/remember-decision";
import { findVersion, liveVersion } from "@/lib/store/queries/versions";
import { measure } from "./measure";
import { liveWatched, versionBefore } from "./versions-compared";
import { alarmOf } from "./watch-state";
import { describeWatch, evidenceOfWatch } from "./wording";

const BATCH = 20;

async function updateWatch(db: Database, watch: Watch): Promise<void> {
  const { versionId, due, state: was } = watch;
  await giveWay();
  const version = await findVersion(db, { id: versionId });
  if (!version) return;
  const { agentId, agentName, number, fixes } = version;
  const release = await db.release.findUnique({ where: { versionId } });
  const candidateId = release?.candidateId;
  const failureId = fixes.find((fix) => fix.candidateId === candidateId)?.failureId ?? null;
  const measured = await measure(db, version, failureId, watch);
  const { state, checkedAlike } = measured;
  await db.$transaction(async (tx) => {
    await tx.watch.update({
      where: { versionId },
      data: { ...measured, goals: JSON.stringify(measured.goals), due: { decrement: due } },
    });
    if (state === was && checkedAlike === watch.checkedAlike) return;
    const live = await liveVersion(tx, agentId);
    const isLive = (await liveWatched(tx, live))?.id === versionId;
    const rollsBack = state === "worse" && checkedAlike && candidateId && release.automatic && isLive;
    await tx.watch.update({ where: { versionId }, data: { rollBackAt: rollsBack ? new Date() : null, problem: null } });
    if (candidateId) await rememberDecision(tx, candidateId);
    if (alarmOf(measured) <= alarmOf(watch)) return;
    // A late call may show it only after a later version went live. That matters as long as the patch is in it.
    if (!isLive && !live.fixes.some((fix) => fix.candidateId === candidateId)) return;
    const entry = { kind: "regression", agentId, by: AUTOMATION, evidence: evidenceOfWatch(measured) } as const;
    if (state === "worse") {
      const before = await versionBefore(tx, version);
      const next = rollsBack
        ? `Regraft is rolling back to v${before.number}.`
        : candidateId
          ? "Its patch stays live until a person takes it out."
          : "It stays live until a person rolls it back.";
      const summary = `${agentName}: v${number} is worse than v${before.number}. ${describeWatch(measured)} ${next}`;
      await audit(tx, { ...entry, summary, path: `/agents/${agentId}/versions` });
    } else if (state === "failure_back") {
      if ((await tx.failure.count({ where: { id: failureId ?? "", dismissedAt: null } })) === 0) return;
      const summary = `${agentName}: the failure that v${number} fixed is back.`;
      await audit(tx, { ...entry, summary, path: `/failures/${failureId}` });
    }
  });
}

/** Counts afresh where verdicts have changed. */
export async function updateWatches(db: Database): Promise<void> {
  const due = await db.watch.findMany({
    where: { due: { gt: 0 } },
    orderBy: { version: { createdAt: "desc" } },
    take: BATCH,
  });
  await eachApart(due, (watch) => updateWatch(db, watch));
}
