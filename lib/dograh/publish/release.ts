import { holds, savesAs, settingsToSend, withCurrentFields } from "@/lib/dograh/compare";
import type { Dograh } from "@/lib/dograh/connect";
import { asDograhError, type DograhError } from "@/lib/dograh/dograh-error";
import { keysLostBySaving } from "@/lib/dograh/secrets/masks";
import { readVersionsSince, type Version, type Versions } from "@/lib/dograh/versions";
import { draftToPutBack } from "./carry";
import { personsDraft } from "./plan-release";

/** Holds a person's draft while Dograh's one slot is in use. It must outlive the process. */
export type DraftStore = {
  load(): Promise<Version | undefined>;
  save(draft: Version): Promise<void>;
  remove(): Promise<void>;
};

export type Step = "saving" | "publishing" | "restoring";

export type Release = {
  dograh: Dograh;
  agent: number;
  expected: number;
  wanted: Version;
  store: DraftStore;
  /** The person's draft gets the release's change, where that applies cleanly. */
  carries?: boolean;
  onStep?(step: Step, live: number, isDraftKept: boolean): void;
  /** Asked just before publishing. A reason takes the release back. */
  objection?(): Promise<string | undefined>;
  /** Dograh as last read. It is stale from each write until the read that follows. */
  seen: Versions;
  isStale: boolean;
  /** The last write got no clear answer, so it may yet take effect. */
  mayStillLand?: boolean;
  /** The person's draft, while it is in the store. */
  kept: Version | undefined;
};

export type Ending = { outcome: "published" | "already_live" | "refused" | "unfinished"; reasons: string[] };

export function isReleased({ seen, expected, wanted }: Release): boolean {
  return seen.older[0]?.version_number === expected && holds(seen.live, wanted);
}

/** Each step is judged by reading Dograh back, never by its reply, which may be lost. */
export async function saveAndPublish(release: Release): Promise<Ending> {
  const { dograh, agent, wanted, expected } = release;
  const hasMoved = (): boolean => release.seen.live.version_number !== expected;

  const notSaved = await saveDraft(release, "saving", wanted);
  if (isReleased(release)) return putDraftBack(release, "already_live");
  if (hasMoved()) return withdraw(release, `Version ${release.seen.live.version_number} was published meanwhile.`);
  if (notSaved && !notSaved.mayPass) return withdraw(release, notSaved.message);
  if (!holds(release.seen.draft, wanted)) {
    if (notSaved) return { outcome: "unfinished", reasons: [notSaved.message] };
    return withdraw(release, "The draft in Dograh is not what was just saved: someone may be editing it.");
  }
  const objection = await release.objection?.();
  if (objection) return withdraw(release, objection);

  const failure = await writeAndRead(release, "publishing", () => dograh.write("POST", `/workflow/${agent}/publish`));
  if (isReleased(release)) return putDraftBack(release, failure && !failure.mayPass ? "already_live" : "published");
  if (hasMoved()) {
    const reason = "The version that went live is not this release: someone saved or published at the same moment.";
    return { outcome: "unfinished", reasons: [`${reason} Check it in Dograh now.`] };
  }
  if (failure && !failure.mayPass) return withdraw(release, failure.message);
  // Nothing is put back: a publish that is still on its way would ship it.
  return { outcome: "unfinished", reasons: [failure?.message ?? "Dograh does not show the new version as live."] };
}

export async function putDraftBack(release: Release, outcome: Ending["outcome"]): Promise<Ending> {
  const { wanted } = release;
  if (!release.kept) return { outcome, reasons: [] };
  const kept = draftToPutBack(release.kept, release);
  const obstacle = personsDraft(release.seen, wanted) ? "Someone has saved another one." : await restore(release, kept);
  if (!holds(release.seen.draft, kept)) {
    return { outcome: "unfinished", reasons: [`The person's draft is not back in Dograh. ${obstacle ?? ""}`.trim()] };
  }
  await release.store.remove();
  release.kept = undefined;
  return { outcome, reasons: [] };
}

/** Dograh cannot discard a draft, and editor tests run it, so the release is taken out of it again. */
export async function withdraw(release: Release, reason: string): Promise<Ending> {
  const { live, draft } = release.seen;
  const holdsFile = draft && savesAs(release.wanted.workflow_json, draft.workflow_json);
  if (holdsFile && !release.kept) await restore(release, { ...draft, workflow_json: live.workflow_json });
  const { outcome, reasons } = await putDraftBack(release, "refused");
  return { outcome, reasons: [reason, ...reasons] };
}

/** Gives the reason when it could not be done. */
async function restore(release: Release, version: Version): Promise<string | undefined> {
  const lost = keysLostBySaving(version, release.seen.draft ?? release.seen.live);
  if (lost.length > 0) return `Saving it would lose ${lost.join(" and ")}.`;
  return (await saveDraft(release, "restoring", version))?.message;
}

function saveDraft(release: Release, step: Step, version: Version): Promise<DograhError | null> {
  const { dograh, agent, seen } = release;
  const settings = settingsToSend(version, seen.draft ?? seen.live);
  const body = { workflow_definition: withCurrentFields(version.workflow_json), ...settings };
  return writeAndRead(release, step, () => dograh.write("PUT", `/workflow/${agent}`, body));
}

async function writeAndRead(release: Release, step: Step, write: () => Promise<unknown>): Promise<DograhError | null> {
  release.onStep?.(step, release.seen.live.version_number, release.kept !== undefined);
  release.isStale = true;
  const failure = await write().then(() => null, asDograhError);
  release.mayStillLand = failure?.mayPass;
  release.seen = await readVersionsSince(release.dograh, release.agent, release.expected);
  release.isStale = false;
  return failure;
}
