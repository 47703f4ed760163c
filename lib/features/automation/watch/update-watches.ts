import { giveWay } from "@/lib/base/give-way";
import { required } from "@/lib/base/invariant";
import { eachApart } from "@/lib/features/shared/chore";
import type { Database } from "@/lib/store/database";
import type { Watch } from "@/lib/store/generated/client";
import { AUTOMATION, audit } from "@/lib/store/queries/audit";
import { rememberDecision } from "@/lib/store/queries/remember-decision";
import { findVersion, liveVersion } from "@/lib/store/queries/versions";
import { measure } from "./measure";
import { livePromotion, versionBefore } from "./versions-compared";
import { alarmOf } from "./watch-state";
import { describeWatch, evidenceOfWatch } from "./wording";

const BATCH = 20;

async function updateWatch(db: Database, watch: Watch): Promise<void> {
  const { versionId, due, state: was } = watch;
  await giveWay();
  const version = await findVersion(db, { id: versionId });
  if (!version) return;
  const { agentId, agentName, number, fixes } = version;
  const release = await db.release.findUniqueOrThrow({ where: { versionId } });
  const candidateId = required(release.candidateId, "the promoted patch");
  const failureId = fixes.find((fix) => fix.candidateId === candidateId)?.failureId ?? null;
  const measured = await measure(db, version, failureId, watch);
  const { state, checkedAlike } = measured;
  await db.$transaction(async (tx) => {
    await tx.watch.update({ where: { versionId }, data: { ...measured, due: { decrement: due } } });
    if (state === was && checkedAlike === watch.checkedAlike) return;
    const live = await liveVersion(tx, agentId);
    const isLive = (await livePromotion(tx, live))?.id === versionId;
    const rollsBack = state === "worse" && checkedAlike && release.automatic && isLive;
    await tx.watch.update({ where: { versionId }, data: { rollBackAt: rollsBack ? new Date() : null, problem: null } });
    await rememberDecision(tx, candidateId);
    if (alarmOf(measured) <= alarmOf(watch)) return;
    // A late call may show it only after a later version went live. That matters as long as the patch is in it.
    if (!live.fixes.some((fix) => fix.candidateId === candidateId)) return;
    const entry = { kind: "regression", agentId, by: AUTOMATION, evidence: evidenceOfWatch(measured) } as const;
    if (state === "worse") {
      const before = await versionBefore(tx, version);
      const next = rollsBack
        ? `Regraft is rolling back to v${before.number}.`
        : "Its patch stays live until a person takes it out.";
      const summary = `${agentName}: v${number} is worse than v${before.number}. ${describeWatch(measured)} ${next}`;
      await audit(tx, { ...entry, summary, path: `/agents/${agentId}/versions` });
    } else if (state === "failure_back") {
      if ((await tx.failure.count({ where: { id: failureId ?? "", dismissedAt: null } })) === 0) return;
      const summary = `${agentName}: the failure that v${number} fixed is back.`;
      await audit(tx, { ...entry, summary, path: `/failures/${failureId}` });
    }
  });
}

/** Opens a watch on each new promotion, and counts afresh where verdicts have changed. */
export async function updateWatches(db: Database): Promise<void> {
  const data = await db.release.findMany({
    where: { candidateId: { not: null }, version: { watch: null } },
    select: { versionId: true },
    take: BATCH,
  });
  if (data.length > 0) await db.watch.createMany({ data });
  const due = await db.watch.findMany({
    where: { due: { gt: 0 } },
    orderBy: { version: { createdAt: "desc" } },
    take: BATCH,
  });
  await eachApart(due, (watch) => updateWatch(db, watch));
}
