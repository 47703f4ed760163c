import { lintOnWorkflow } from "@/lib/engine/propose/lint-workflow";
import type { Standing } from "@/lib/store/queries/candidates";
import { staleReason } from "@/lib/store/queries/changes-since";
import type { Version } from "@/lib/store/queries/versions";

/** Why a person cannot judge this candidate now, or null. It drives the buttons and guards the action. */
export function reviewBlocker(candidate: Standing, live: Version): string | null {
  if (candidate.replacedBy !== null) return `${candidate.replacedBy} edited this patch, and the new text replaces it.`;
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
  if (candidate.failedSince) return "A later replay rejected this same patch.";
  if (candidate.review?.judgement === "rejected") return `${candidate.review.by} rejected this patch.`;
  if (candidate.base.hash !== live.hash) {
    return `This patch was replayed on v${candidate.base.number}, and v${live.number} is live now. Replay it on v${live.number}.`;
  }
  // A passage can be locked after the patch was written.
  const refusal = candidate.locked.length > 0 && lintOnWorkflow(live.workflow, candidate.patch, candidate.locked);
  if (typeof refusal === "string") return refusal;
  if (candidate.failingCalls === 0) return "No wrong answer is left for this patch to fix.";
  const stale = staleReason(candidate.changes);
  return stale && `${stale} Repair again.`;
}
