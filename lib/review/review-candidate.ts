import { z } from "zod";
import { Refusal } from "@/lib/server/refusal";
import { addReview, findStanding, type Standing } from "@/lib/store/candidates";
import type { Database } from "@/lib/store/database";
import { liveVersion, type Version } from "@/lib/store/versions";
import { MAX_NOTE_LENGTH, REJECTION_REASONS } from "./reasons";

const common = {
  candidateId: z.string(),
  /** The number of the latest review that the person saw, or 0. */
  seen: z.int(),
  note: z.string().trim().max(MAX_NOTE_LENGTH).default(""),
};

export const reviewSchema = z.discriminatedUnion("judgement", [
  z.object({ ...common, judgement: z.literal("approved") }),
  z.object({ ...common, judgement: z.literal("rejected"), reason: z.enum(REJECTION_REASONS) }),
]);

/** Why a person cannot judge this candidate now, or null. It drives the buttons and guards the action. */
export function reviewBlocker(candidate: Standing, live: Version): string | null {
  if (candidate.repairRunning) return "The repair is still running.";
  if (candidate.outcome !== "survived" && !candidate.harmless)
    return "Only a patch that passed replay can be approved or promoted.";
  if (live.fixes.some((fix) => fix.candidateId === candidate.id)) return "This patch is in the live version.";
  return null;
}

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
    await addReview(tx, { ...review, by, number: (latest?.number ?? 0) + 1 });
  });
}
