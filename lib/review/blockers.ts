import type { Standing } from "@/lib/store/candidates";
import type { Version } from "@/lib/store/versions";

/** Why a person cannot judge this candidate now, or null. It drives the buttons and guards the action. */
export function reviewBlocker(candidate: Standing, live: Version): string | null {
  if (candidate.repairRunning) return "The repair is still running.";
  if (candidate.outcome !== "survived" && !candidate.harmless)
    return "Only a patch that passed replay can be approved or promoted.";
  if (live.fixes.some((fix) => fix.candidateId === candidate.id)) return "This patch is in the live version.";
  return null;
}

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
