import { z } from "zod";
import { promotionBlocker } from "@/lib/review/blockers";
import { Refusal } from "@/lib/server/refusal";
import { findStanding } from "@/lib/store/candidates";
import type { Database } from "@/lib/store/database";
import { rememberDecision } from "@/lib/store/remember-decision";
import { queueSameShape } from "@/lib/store/same-shape-jobs";
import { addRelease, liveVersion } from "@/lib/store/versions";
import { applyPatch, awaitedUploads, withUploadedDocuments } from "@/lib/workflow/apply-patch";
import type { Patch } from "@/lib/workflow/patch";
import type { promotionSchema } from "./release-schemas";
import { requireUnmoved } from "./require-unmoved";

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
    const number = await addRelease(
      tx,
      live,
      { workflow, fixes },
      { candidateId, by, reproduced: !candidate.harmless },
    );
    await rememberDecision(tx, candidateId);
    await queueSameShape(tx, candidate);
    return number;
  });
}
