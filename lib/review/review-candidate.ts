import type { z } from "zod";
import { Refusal } from "@/lib/server/refusal";
import { addReview, findStanding } from "@/lib/store/candidates";
import type { Database } from "@/lib/store/database";
import { rememberDecision } from "@/lib/store/remember-decision";
import { liveVersion } from "@/lib/store/versions";
import { reviewBlocker } from "./blockers";
import type { reviewSchema } from "./decision-schemas";

export function reviewCandidate(db: Database, input: z.infer<typeof reviewSchema>, by: string): Promise<void> {
  const { seen, ...review } = input;
  return db.$transaction(async (tx) => {
    const candidate = await findStanding(tx, review.candidateId);
    if (!candidate) throw new Refusal("This patch no longer exists.");
    const blocker = reviewBlocker(candidate, await liveVersion(tx, candidate.agentId));
    if (blocker) throw new Refusal(blocker);
    const latest = candidate.review;
    if (latest && latest.number !== seen) {
      if (latest.judgement === review.judgement) return;
      throw new Refusal(`${latest.by} ${latest.judgement} this patch after the page was loaded. Look again first.`);
    }
    await addReview(tx, { ...review, by, number: candidate.nextReview });
    await rememberDecision(tx, candidate.id);
  });
}
