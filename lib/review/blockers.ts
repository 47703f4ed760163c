import { lintOnWorkflow } from "@/lib/propose/lint-workflow";
import type { Standing } from "@/lib/store/candidates";
import type { Changes } from "@/lib/store/changes-since";
import type { Version } from "@/lib/store/versions";

/** Why a replay's results no longer vouch for anything, or null. An example's were recorded on another model by design. */
export function staleReason({ knowledge, correction, pin, model }: Changes): string | null {
  if (knowledge) return "The knowledge, the rules or a sample answer changed after this was replayed.";
  if (correction) return "A correction on one of its calls was made, changed or undone after this was replayed.";
  if (pin !== null) return `Call ${pin} was pinned after this was replayed, and is not among its turns.`;
  if (model && !model.recorded) return `This was replayed with ${model.was}, and ${model.is} plays the agent now.`;
  return null;
}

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
