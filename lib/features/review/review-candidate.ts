import type { z } from "zod";
import { withoutCards } from "@/lib/base/privacy/cards";
import { maskContacts } from "@/lib/base/privacy/mask";
import { Refusal } from "@/lib/base/refusal";
import { OPERATOR_TITLES } from "@/lib/engine/workflow/patch";
import { patchPage } from "@/lib/features/repair/repair-links";
import type { Database, Queries } from "@/lib/store/database";
import { audit } from "@/lib/store/queries/audit";
import { addReview, requireStanding, type Standing } from "@/lib/store/queries/candidates";
import { rememberDecision } from "@/lib/store/queries/remember-decision";
import { liveVersion } from "@/lib/store/queries/versions";
import { reviewBlocker } from "./blockers";
import type { reviewSchema } from "./decision-schemas";

type Review = z.infer<typeof reviewSchema>;

async function auditReview(db: Queries, candidate: Standing, review: Review, by: string): Promise<void> {
  const { id, agentId, patch, base, outcome } = candidate;
  const { patchHash } = await db.candidate.findUniqueOrThrow({ where: { id }, select: { patchHash: true } });
  const rejected = review.judgement === "rejected";
  await audit(db, {
    kind: "review",
    agentId,
    by,
    summary: `${rejected ? "Rejected" : "Approved"} the patch "${OPERATOR_TITLES[patch.operator]}".`,
    why: [rejected && review.reason, maskContacts(review.note)].filter(Boolean).join(": "),
    path: patchPage(id),
    evidence: { patch: patchHash, replay: outcome, replayedOn: base.number },
  });
}

export function reviewCandidate(db: Database, input: Review, by: string): Promise<void> {
  const { seen, ...review } = input;
  return db.$transaction(async (tx) => {
    const candidate = await requireStanding(tx, review.candidateId);
    const blocker = reviewBlocker(candidate, await liveVersion(tx, candidate.agentId));
    if (blocker) throw new Refusal(blocker);
    const latest = candidate.review;
    if (latest && latest.number !== seen) {
      // A double click is one review. Another person's reason and note are never dropped in silence.
      if (latest.judgement === review.judgement && latest.by === by) return;
      throw new Refusal(`${latest.by} ${latest.judgement} this patch after the page was loaded. Look again first.`);
    }
    await addReview(tx, { ...review, note: withoutCards(review.note), by, number: candidate.nextReview });
    await rememberDecision(tx, candidate.id);
    await auditReview(tx, candidate, input, by);
  });
}
