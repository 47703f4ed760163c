import { giveWay } from "@/lib/base/give-way";
import { eachApart } from "@/lib/features/shared/chore";
import type { Database } from "@/lib/store/database";
import type { Watch } from "@/lib/store/generated/client";
import { AUTOMATION, audit } from "@/lib/store/queries/audit";
import { patchesOf, promotedFixes } from "@/lib/store/queries/promotions";
import { rememberDecision } from "@/lib/store/queries/remember-decision";
import { findVersion, liveVersion } from "@/lib/store/queries/versions";
import { announceFailuresBack } from "./failures-back";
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
  const { agentId, agentName, number } = version;
  const release = await db.release.findUnique({ where: { versionId } });
  const patches = patchesOf(version.release);
  const failureIds = promotedFixes(version).map(({ failureId }) => failureId);
  const measured = await measure(db, version, failureIds, watch);
  const { state, checkedAlike } = measured;
  await giveWay();
  await db.$transaction(async (tx) => {
    await tx.watch.update({
      where: { versionId },
      data: { ...measured, goals: JSON.stringify(measured.goals), due: { decrement: due } },
    });
    // Of several failures that it fixed, another may be back now.
    const isBackAgain = state === "failure_back" && was === state && measured.recurred > watch.recurred;
    if (state === was && checkedAlike === watch.checkedAlike && !isBackAgain) return;
    const live = await liveVersion(tx, agentId);
    const isLive = (await liveWatched(tx, live))?.id === versionId;
    const rollsBack = state === "worse" && checkedAlike && patches.length > 0 && release?.automatic && isLive;
    await tx.watch.update({ where: { versionId }, data: { rollBackAt: rollsBack ? new Date() : null, problem: null } });
    for (const candidateId of patches) await rememberDecision(tx, candidateId);
    if (alarmOf(measured) <= alarmOf(watch) && !isBackAgain) return;
    // A late call may show it only after a later version went live. That matters as long as the patch is in it.
    if (!isLive && !live.fixes.some((fix) => patches.includes(fix.candidateId))) return;
    const entry = { kind: "regression", agentId, by: AUTOMATION, evidence: evidenceOfWatch(measured) } as const;
    if (state === "worse") {
      const before = await versionBefore(tx, version);
      const next = rollsBack
        ? `Regraft is rolling back to v${before.number}.`
        : patches.length === 1
          ? "Its patch stays live until a person takes it out."
          : "It stays live until a person rolls it back.";
      const summary = `${agentName}: v${number} is worse than v${before.number}. ${describeWatch(measured)} ${next}`;
      await audit(tx, { ...entry, summary, path: `/agents/${agentId}/versions` });
    } else if (state === "failure_back") {
      await announceFailuresBack(tx, version, entry.evidence);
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
