import type { Decision } from "@/lib/engine/gate/evidence";
import type { Candidate } from "@/lib/engine/propose/candidate";
import { awaitedUploads } from "@/lib/engine/workflow/apply-patch";
import { growthOf } from "@/lib/engine/workflow/patch";
import type { RepairOutcome } from "./events";

export type Generation = {
  candidates: Candidate[];
  decisions: Decision[];
  outcome: RepairOutcome;
  reason: string;
  recommended: number | null;
};

/** Names the best survivor: one that can be released now, then the more certain, then the smaller edit. */
export function concludeGeneration(candidates: Candidate[], decisions: Decision[], stop?: Error): Generation {
  const ending = (outcome: RepairOutcome, reason: string, recommended: number | null = null): Generation => ({
    candidates,
    decisions,
    outcome,
    reason,
    recommended,
  });
  if (stop) return ending("inconclusive", stop.message);
  if (candidates.length === 0)
    return ending("no_fix", "Every patch that Regraft could write has been rejected before.");

  const [best, next] = candidates
    .map(({ patch }, index) => ({
      index,
      waits: Number(awaitedUploads(patch).length > 0),
      confidence: decisions[index]?.confidence ?? 0,
      size: Math.abs(growthOf(patch)),
    }))
    .filter(({ index }) => decisions[index]?.outcome === "survived")
    .sort((a, b) => a.waits - b.waits || b.confidence - a.confidence || a.size - b.size);
  if (best) {
    let reason = "It is the smallest edit of those that passed replay with equal evidence.";
    if (!next) reason = "It is the only patch that passed replay.";
    else if (next.waits > best.waits)
      reason = "Of the patches that passed replay, it is the best that needs no upload to Dograh.";
    else if (next.confidence < best.confidence)
      reason = "It has the strongest evidence of the patches that passed replay.";
    return ending("fix_found", reason, best.index);
  }
  const undecided = decisions.find(({ outcome }) => outcome === "inconclusive");
  return undecided ? ending("inconclusive", undecided.reason) : ending("no_fix", "Every patch was rejected by replay.");
}
