"use server";

import { z } from "zod";
import { replayAgain, replayOnLive } from "@/lib/jobs/replay-again";
import { checkAgain, startCheck, startProbe, startRepair, startSensoUpload } from "@/lib/jobs/start-jobs";
import { type ActionResult, action } from "@/lib/server/request";
import { endJob } from "@/lib/store/jobs";

export async function startCheckAction(agentId: string): Promise<ActionResult<void>> {
  return action(z.string(), agentId, ({ db }, id) => startCheck(db, id, true));
}

export async function checkAgainAction(agentId: string): Promise<ActionResult<void>> {
  return action(z.string(), agentId, ({ db }, id) => checkAgain(db, id));
}

export async function startSensoUploadAction(agentId: string): Promise<ActionResult<void>> {
  return action(z.string(), agentId, ({ db }, id) => startSensoUpload(db, id));
}

export async function startProbeAction(agentId: string): Promise<ActionResult<void>> {
  return action(z.string(), agentId, ({ db }, id) => startProbe(db, id));
}

export async function startRepairAction(failureId: string): Promise<ActionResult<void>> {
  return action(z.string(), failureId, ({ db }, id) => startRepair(db, id));
}

export async function resumeAction(repairId: string): Promise<ActionResult<string | null>> {
  return action(z.string(), repairId, ({ db }, id) => replayAgain(db, id, "resume"));
}

export async function replayMoreAction(repairId: string): Promise<ActionResult<string | null>> {
  return action(z.string(), repairId, ({ db }, id) => replayAgain(db, id, "thorough"));
}

export async function replayOnLiveAction(repairId: string): Promise<ActionResult<void>> {
  return action(z.string(), repairId, ({ db }, id) => replayOnLive(db, id));
}

export async function cancelJobAction(jobId: string): Promise<ActionResult<boolean>> {
  return action(z.string(), jobId, ({ db }, id) => endJob(db, id, "cancelled", null));
}
