import { required } from "@/lib/base/invariant";
import { Refusal } from "@/lib/base/refusal";
import { applyPatch, PatchConflictError } from "@/lib/engine/workflow/apply-patch";
import type { Patch } from "@/lib/engine/workflow/patch";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { type Database, isDuplicate } from "@/lib/store/database";
import type { Repair } from "@/lib/store/generated/client";
import { changesSince } from "@/lib/store/queries/changes-since";
import {
  candidateRow,
  clearResults,
  findRepair,
  hasTries,
  lastWritten,
  requeue,
  UNSETTLED,
} from "@/lib/store/queries/repairs";
import { liveVersion, versionById } from "@/lib/store/queries/versions";
import { isActive } from "@/lib/store/queue/jobs";
import { stored } from "@/lib/store/stored/stored";
import { queueEdit } from "./queue-edit";
import { replayBlocker, requireRepairable, startRepair } from "./start-repair";

const GONE = "This repair no longer exists.";
const NO_PATCHES = "This repair has no patches to replay.";

/**
 * Runs a repair again with its patches and tries: to its end, or through the thorough gate. One model's tries say
 * nothing of another, so then they stay as they are, and the answer is the page of a new repair with the same patches.
 */
export async function replayAgain(db: Database, repairId: string, how: "resume" | "thorough"): Promise<string | null> {
  const thorough = how === "thorough";
  const anew = await db.$transaction(async (tx) => {
    const repair = await findRepair(tx, repairId);
    if (!repair) throw new Refusal(GONE);
    if (isActive(repair.job)) return null;
    const base = await versionById(tx, repair.baseVersionId);
    const blocker = await replayBlocker(tx, repair, { base, live: await liveVersion(tx, base.agentId) });
    if (blocker) throw new Refusal(blocker);
    const written = await lastWritten(tx, repairId);
    if (!written && thorough) throw new Refusal(NO_PATCHES);
    if ((await changesSince(tx, repairId)).model && (await hasTries(tx, repairId)))
      return { ...repair, agentId: base.agentId, thorough: thorough || repair.thorough };
    if (written) await clearResults(tx, written, thorough ? undefined : UNSETTLED);
    await requeue(tx, repair, base.agentId, thorough).catch((error: unknown) => {
      throw isDuplicate(error) ? new Refusal("Another repair of this failure is under way.") : error;
    });
    return null;
  });
  return anew && replayAnew(db, anew);
}

async function replayAnew(db: Database, repair: Repair & { agentId: string }): Promise<string> {
  const { id, failureId, agentId, thorough } = repair;
  if (failureId) {
    await replayOnLive(db, id, thorough);
    return `/failures/${failureId}`;
  }
  const { body } = required((await lastWritten(db, id))?.candidates[0], "the edit");
  return `/edits/${await queueEdit(db, agentId, stored("edit", body), thorough)}`;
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

/** Starts a repair that gates an earlier one's patches on the live version, at least as thoroughly. */
export async function replayOnLive(db: Database, repairId: string, more = false, automatic = false): Promise<void> {
  const { failureId, thorough = false } = (await findRepair(db, repairId)) ?? {};
  if (!failureId) throw new Refusal(GONE);
  const live = await liveVersion(db, await requireRepairable(db, failureId));
  const written = await lastWritten(db, repairId);
  if (!written) throw new Refusal(NO_PATCHES);
  const given = written.candidates
    .map(({ body }) => stored("candidate", body))
    .filter(({ patch }) => stillApplies(live.workflow, patch))
    .map(candidateRow);
  if (given.length === 0) throw new Refusal(`v${live.number} changed the text that these patches edit. Repair again.`);
  await startRepair(db, failureId, { candidates: given, thorough: thorough || more }, automatic);
}
