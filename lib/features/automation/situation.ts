import { ownModelOf } from "@/lib/engine/calls/own-model";
import { knownName } from "@/lib/engine/models/providers";
import { watchesOf } from "@/lib/features/release/watch-view";
import type { Queries } from "@/lib/store/database";
import { newestRealCall } from "@/lib/store/queries/calls";
import { hasOutdatedCalls } from "@/lib/store/queries/outdated-calls";
import type { Version } from "@/lib/store/queries/versions";
import { BASELINE_CALLS, type Situation } from "./holds";
import { aDayAgo, cannotPublish, policyOf } from "./policy";
import { blindness } from "./watch/blindness";
import { DECIDED } from "./watch/measure";
import { livePromotion } from "./watch/versions-compared";
import { isSteady } from "./watch/watch-state";

async function unprovenOf(db: Queries, live: Version): Promise<Situation["unproven"]> {
  const promotion = await livePromotion(db, live);
  if (!promotion) return null;
  const { id: versionId, number } = promotion;
  const watch = (await watchesOf(db, [versionId])).get(versionId);
  if (watch?.state === "worse") return { number, isWorse: true };
  if (watch && isSteady({ calls: watch.callsBefore, wrong: watch.wrongBefore }, watch)) return null;
  const isAutomatic = (await db.release.count({ where: { versionId, automatic: true } })) > 0;
  return isAutomatic ? { number, isWorse: false } : null;
}

/** The name of a speech-to-speech model may also be one that an endpoint answers to. It is not the same. */
async function callableModelOf(db: Queries, agentId: string): Promise<string | null> {
  const own = ownModelOf((await newestRealCall(db, agentId))?.context);
  return own && !own.obstacle ? knownName(own.name, own.provider) : null;
}

/** `since` is when auto-promotion was turned on. */
export async function situationOf(db: Queries, live: Version): Promise<Situation & { since: Date | null }> {
  const { agentId } = live;
  const link = await db.dograhLink.findUnique({
    where: { agentId },
    select: { hasDraft: true, connection: { select: { readOnly: true } } },
  });
  const today = { agentId, createdAt: { gt: aDayAgo() } };
  const alike = await db.version.findMany({ where: { agentId, hash: live.hash }, select: { id: true } });
  const onLive = { versionId: { in: alike.map(({ id }) => id) }, ...DECIDED };
  return {
    ...(await policyOf(db, agentId)),
    pausedBy: (await db.pause.findFirst())?.by ?? null,
    cannotPublish: cannotPublish(link),
    hasDraft: link?.hasDraft ?? false,
    promotedToday: await db.release.count({ where: { automatic: true, candidateId: { not: null }, version: today } }),
    unproven: await unprovenOf(db, live),
    baselineCalls: await db.call.count({ where: onLive, take: BASELINE_CALLS }),
    blindness: (await hasOutdatedCalls(db, agentId))
      ? "Its calls are being checked again after an update."
      : await blindness(db, agentId),
    ownModel: await callableModelOf(db, agentId),
  };
}
