import type { Candidate } from "@/lib/propose/candidate";
import { Refusal } from "@/lib/server/refusal";
import { setupOf } from "@/lib/store/agents";
import { findStanding } from "@/lib/store/candidates";
import { wasCorrectedSince } from "@/lib/store/corrections";
import { type Database, isDuplicate } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { isActive } from "@/lib/store/jobs";
import { fromJson } from "@/lib/store/json";
import { candidateRow, clearResults, findRepair, lastWritten, requeue } from "@/lib/store/repairs";
import { liveVersion, versionById } from "@/lib/store/versions";
import { applyPatch, PatchConflictError } from "@/lib/workflow/apply-patch";
import type { Patch } from "@/lib/workflow/patch";
import type { Workflow } from "@/lib/workflow/schema";
import { requireRepairable, startRepair } from "./start-jobs";

const GONE = "This repair no longer exists.";
const NO_PATCHES = "This repair has no patches to replay.";

/** Runs a repair again with its patches and tries: to its end, or through the thorough gate. */
export function replayAgain(db: Database, repairId: string, how: "resume" | "thorough"): Promise<void> {
  return db.$transaction(async (tx) => {
    const repair = await findRepair(tx, repairId);
    if (!repair) throw new Refusal(GONE);
    if (isActive(repair.job)) return;
    const { failureId } = repair;
    const { agentId, hash } = await versionById(tx, repair.baseVersionId);
    const live = await liveVersion(tx, agentId);
    if (failureId) await requireRepairable(tx, failureId);
    if (live.hash !== hash) throw new Refusal(`v${live.number} is live now. Replay on that version.`);
    const isCorrected = failureId !== null && (await wasCorrectedSince(tx, failureId, repair.createdAt));
    if (isCorrected || (await setupOf(tx, agentId)).revision !== repair.revision) {
      throw new Refusal(
        "The knowledge, the rules, a sample answer or a true value changed, so the saved tries no longer count. Start again.",
      );
    }
    const written = await lastWritten(tx, repairId);
    if (written) await clearResults(tx, written);
    else if (how === "thorough") throw new Refusal(NO_PATCHES);
    await requeue(tx, repair, agentId, how === "thorough").catch((error: unknown) => {
      throw isDuplicate(error) ? new Refusal("Another repair of this failure is under way.") : error;
    });
  });
}

function stillApplies(workflow: Workflow, patch: Patch): boolean {
  try {
    applyPatch(workflow, patch);
    return true;
  } catch (error) {
    if (error instanceof PatchConflictError) return false;
    throw error;
  }
}

/** Starts a repair that gates an earlier one's patches on the live version, as thoroughly. Rejections go with them. */
export async function replayOnLive(db: Database, repairId: string): Promise<void> {
  const { failureId, thorough = false } = (await findRepair(db, repairId)) ?? {};
  if (!failureId) throw new Refusal(GONE);
  const live = await liveVersion(db, await requireRepairable(db, failureId));
  const written = await lastWritten(db, repairId);
  if (!written) throw new Refusal(NO_PATCHES);
  const given: Prisma.CandidateCreateWithoutGenerationInput[] = [];
  for (const { id, body } of written.candidates) {
    const candidate = fromJson<Candidate>(body);
    if (!stillApplies(live.workflow, candidate.patch)) continue;
    const review = (await findStanding(db, id))?.review;
    const reviews = review?.judgement === "rejected" ? { create: review } : undefined;
    given.push({ ...candidateRow(candidate, given.length), reviews });
  }
  if (given.length === 0) throw new Refusal(`v${live.number} changed the text that these patches edit. Repair again.`);
  await startRepair(db, failureId, { candidates: given, thorough });
}
