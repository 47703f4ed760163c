import { setTimeout } from "node:timers/promises";
import { unseal } from "@/lib/base/secret";
import type { Keys, Queries } from "@/lib/store/database";
import type { ReleaseIntent } from "@/lib/store/generated/client";
import type { Connected } from "@/lib/store/queries/dograh-link";
import { patchesOf } from "@/lib/store/queries/promotions";
import { liveVersion, type Version } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import { advanceIntent, MOST_ATTEMPTS, type Progress } from "./advance-intent";
import { promotionObjection } from "./combination";
import { needsOf } from "./needs";

/** Nobody expects a click to change what callers hear much later. */
const FINISHED_WITHIN_MS = 10 * 60_000;
/** A publish that is still on its way would ship a draft that is put back too soon. */
const SETTLING_MS = 5_000;

/** Why a release that Dograh has not published should no longer be, or null. */
async function objectionTo(db: Queries, intent: ReleaseIntent, live: Version): Promise<string | null> {
  const record = stored("releaseRecord", intent.release);
  const { candidateId, automatic } = record;
  if (intent.attempts >= MOST_ATTEMPTS / 2) return "Dograh failed to publish it several times.";
  if (Date.now() - Number(intent.createdAt) > FINISHED_WITHIN_MS) return "It was interrupted too long ago to go on.";
  if (!candidateId) return null;
  if (automatic) return "It was interrupted, and an automatic promotion is decided afresh.";
  return promotionObjection(db, record, live);
}

/** Finishes an interrupted release, or takes it back. It gives way when another is `waiting`. */
export async function resumeIntent(
  keys: Keys,
  connected: Connected,
  intent: ReleaseIntent,
  waiting = false,
): Promise<Progress> {
  const { db, secret } = keys;
  const live = await liveVersion(db, intent.agentId);
  const objection = waiting ? "Another release took its place." : await objectionTo(db, intent, live);
  const candidateIds = patchesOf(stored("releaseRecord", intent.release));
  const workflow = stored("workflow", unseal(secret, intent.sealedWorkflow));
  const unmet = objection
    ? [objection]
    : (await needsOf(db, connected.dograh, { live: live.workflow, workflow, candidateIds })).map(
        ({ problem }) => problem,
      );
  if (unmet.length > 0 && intent.sealedDraft && intent.published === null) {
    await setTimeout(Math.max(0, Number(intent.updatedAt) + SETTLING_MS - Date.now()));
  }
  return advanceIntent(keys, connected, intent, { unmet, resumes: true, isLast: waiting });
}
