import { z } from "zod";
import { reviewBlocker } from "@/lib/review/review-candidate";
import { Refusal } from "@/lib/server/refusal";
import { findStanding, type Standing } from "@/lib/store/candidates";
import type { Database } from "@/lib/store/database";
import { addRelease, liveVersion, type Version } from "@/lib/store/versions";
import { applyPatch, awaitedUploads, withUploadedDocuments } from "@/lib/workflow/apply-patch";
import type { Patch } from "@/lib/workflow/patch";
import { requireUnmoved } from "./require-unmoved";

export const promotionSchema = z.object({
  candidateId: z.string(),
  /** The number of the version that the person saw live. */
  seenLive: z.int(),
  /** Dograh's id for each file that the patch waits for, in the same order. */
  documentIds: z.array(z.string().trim().toLowerCase()).default([]),
});

/** Why this candidate cannot go live now, or null. It drives the button and guards the action. */
export function promotionBlocker(candidate: Standing, live: Version): string | null {
  const blocker = reviewBlocker(candidate, live);
  if (blocker) return blocker;
  if (candidate.review?.judgement === "rejected") return `${candidate.review.by} rejected this patch.`;
  if (candidate.base.hash !== live.hash) {
    return `This patch was replayed on v${candidate.base.number}, and v${live.number} is live now. Replay it on v${live.number}.`;
  }
  if (candidate.failingCalls === 0) return "No wrong answer is left for this patch to fix.";
  if (candidate.truthChanged)
    return "The knowledge, the rules, a sample answer or a true value changed after this patch was replayed. Repair again.";
  return null;
}

/** Dograh accepts any document id, so a patch with a missing or mistyped one would go live with an empty lookup. */
function releasable(patch: Patch, documentIds: string[]): Patch {
  const files = awaitedUploads(patch);
  if (files.length === 0) return patch;
  for (const [index, file] of files.entries()) {
    if (!z.guid().safeParse(documentIds[index]).success) {
      throw new Refusal(`Upload ${file} to Dograh first, then enter the document's UUID (36 characters, with dashes).`);
    }
  }
  const ids = documentIds.slice(0, files.length);
  if (new Set(ids).size < ids.length) throw new Refusal("Each uploaded document has a UUID of its own.");
  return withUploadedDocuments(patch, ids);
}

/** Answers with the new version's number. The same request made twice gives the same release. */
export function promote(db: Database, input: z.infer<typeof promotionSchema>, by: string): Promise<number> {
  const { candidateId, seenLive } = input;
  return db.$transaction(async (tx) => {
    const candidate = await findStanding(tx, candidateId);
    if (!candidate) throw new Refusal("This patch no longer exists.");
    const live = await liveVersion(tx, candidate.agentId);
    if (live.number === seenLive + 1 && live.release?.candidateId === candidateId) return live.number;
    const blocker = promotionBlocker(candidate, live);
    if (blocker) throw new Refusal(blocker);
    requireUnmoved(live, seenLive);
    const workflow = applyPatch(live.workflow, releasable(candidate.patch, input.documentIds));
    const fixes = [...live.fixes, { candidateId, failureId: candidate.failureId }];
    return addRelease(tx, live, { workflow, fixes }, { candidateId, by, reproduced: !candidate.harmless });
  });
}
