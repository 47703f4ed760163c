import { Refusal } from "@/lib/base/refusal";
import { holds } from "@/lib/dograh/compare";
import { putDraftBack } from "@/lib/dograh/publish/release";
import { readVersions } from "@/lib/dograh/versions";
import type { Keys, Queries } from "@/lib/store/database";
import type { ReleaseIntent } from "@/lib/store/generated/client";
import { audit } from "@/lib/store/queries/audit";
import { openDograh } from "@/lib/store/queries/dograh-link";
import { recordSeen } from "./advance-intent";
import type { Actor } from "./release-schemas";
import { savedDraft } from "./saved-draft";
import { inTurn } from "./turns";

/** A release that has ended, and left something to say or a person's draft. */
type LeftOver = { agentId: string; intentId: string };

async function ended(db: Queries, { agentId, intentId }: LeftOver): Promise<ReleaseIntent> {
  const intent = await db.releaseIntent.findFirst({ where: { id: intentId, agentId, openFor: null } });
  if (!intent) throw new Refusal("Someone else has dealt with this.");
  return intent;
}

/** Takes the notice off the page, and with it the saved draft. */
export function dismissLeftOver({ db }: Keys, leftOver: LeftOver, { name }: Actor): Promise<void> {
  return db.$transaction(async (tx) => {
    const { id, agentId, sealedDraft } = await ended(tx, leftOver);
    await tx.releaseIntent.delete({ where: { id } });
    const summary = "A Dograh draft that a release had set aside was discarded.";
    if (sealedDraft) await audit(tx, { kind: "deletion", agentId, by: name, summary });
  });
}

/** Saves a draft that could not be put back at the time, unless it would overwrite another. */
export function putBackLeftOver(keys: Keys, leftOver: LeftOver): Promise<void> {
  const { db } = keys;
  return inTurn(db, leftOver.agentId, async (lost) => {
    const { id, agentId } = await ended(db, leftOver);
    const connected = await openDograh(keys, agentId, lost);
    const store = savedDraft(keys, id);
    const kept = await store.load();
    if (!connected || !kept) throw new Refusal("There is no draft to put back, or no Dograh to put it in.");
    if (await db.releaseIntent.count({ where: { openFor: agentId } })) throw new Refusal("A release has yet to end.");
    const { dograh, workflowId: agent } = connected;
    const seen = await readVersions(dograh, agent);
    const wanted = holds(seen.draft, kept) ? kept : seen.live;
    const release = { dograh, agent, expected: seen.live.version_number, wanted, store, seen, kept, isStale: false };
    const { reasons } = await putDraftBack(release, "already_live");
    if (reasons.length > 0) throw new Refusal(reasons.join(" "));
    await db.$transaction(async (tx) => {
      for (const shown of [seen, release.seen]) await recordSeen(tx, agentId, shown);
      await tx.releaseIntent.delete({ where: { id } });
    });
  });
}
