import { unseal } from "@/lib/base/secret";
import { type Publication, type PublishRequest, publishWorkflow } from "@/lib/dograh/publish/publish-workflow";
import type { Versions } from "@/lib/dograh/versions";
import type { Keys, Transaction } from "@/lib/store/database";
import type { ReleaseIntent } from "@/lib/store/generated/client";
import type { Connected } from "@/lib/store/queries/dograh-link";
import { stored } from "@/lib/store/stored/stored";
import { noteDraft } from "./draft-gap";
import type { ReleaseRecord } from "./record-release";
import { reportFailure } from "./record-release";
import { recordVersions } from "./record-versions";
import { savedDraft } from "./saved-draft";

/** After this many answers from Dograh that end nothing, the release is left to a person. */
export const MOST_ATTEMPTS = 6;

type Attempt = Pick<PublishRequest, "unmet" | "objection" | "resumes"> & { isLast?: boolean };

/** `published` is the version that the release made. Without one, `problem` says why, and what is live. */
export type Progress = { published: number | null; problem: string; isOpen: boolean };

/** Brings the record up to what Dograh has just shown. */
export async function recordSeen(tx: Transaction, agentId: string, seen: Versions): Promise<void> {
  await recordVersions(tx, agentId, seen);
  await noteDraft(tx, agentId, seen);
}

function describe(publication: Publication, { does }: ReleaseRecord, published: boolean, isOpen: boolean): string {
  const { reasons, version, confirmed, draft, draftKept } = publication;
  const ending = isOpen ? "is not finished" : "was not published";
  return [
    published ? `The release that ${does} was published.` : `The release that ${does} ${ending}.`,
    ...reasons,
    confirmed ? `v${version} is live.` : `v${version} was live when Dograh last answered.`,
    isOpen && "Regraft will finish it or take it back once Dograh answers.",
    !isOpen && !published && draft === "this_file" && "Dograh's draft still holds it, and editor tests will run it.",
    !isOpen && !published && draft === "persons" && draftKept && "Dograh's draft may hold this release's changes.",
    draftKept && "The draft that was set aside is safe in Regraft.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** Takes a release as far as it will go, and records what Dograh then shows. Safe to repeat from any point. */
export async function advanceIntent(
  keys: Keys,
  { dograh, workflowId }: Connected,
  intent: ReleaseIntent,
  attempt: Attempt,
): Promise<Progress> {
  const { id, agentId, expected, keepDraft, carries, dropKeys, swapsModel } = intent;
  const { publication, seen, mayStillLand } = await publishWorkflow(dograh, {
    ...attempt,
    agent: workflowId,
    expected,
    keepDraft,
    carries,
    swapsModel,
    workflow: stored("workflow", unseal(keys.secret, intent.sealedWorkflow)),
    lostKeys: dropKeys ? "leave_empty" : "refuse",
    store: savedDraft(keys, id),
  });
  const { outcome, confirmed, draft, draftKept } = publication;
  const attempts = intent.attempts + Number(confirmed);
  const isWorthRepeating =
    (outcome === "unfinished" && mayStillLand === true) || draft === "this_file" || (draftKept && draft !== "persons");
  const mayEndLater = outcome !== "published" && isWorthRepeating && attempts < MOST_ATTEMPTS && !attempt.isLast;
  const isOpen = !confirmed || mayEndLater;
  const record = stored("releaseRecord", intent.release);

  return keys.db.$transaction(async (tx) => {
    await recordSeen(tx, agentId, seen);
    const { published } = await tx.releaseIntent.findUniqueOrThrow({ where: { id }, select: { published: true } });
    const problem = describe(publication, record, published !== null, isOpen);
    const wentWrong = published === null || (draftKept && !isOpen);
    if (wentWrong && !(isOpen && attempt.resumes)) await reportFailure(tx, agentId, record, problem);
    // Whoever asked is told at once. What ends later waits on the page.
    const staysOnPage = isOpen || draftKept || (wentWrong && attempt.resumes);
    const data = { problem, attempts, openFor: isOpen ? agentId : null };
    if (staysOnPage) await tx.releaseIntent.update({ where: { id }, data });
    else await tx.releaseIntent.delete({ where: { id } });
    return { published, problem, isOpen };
  });
}
