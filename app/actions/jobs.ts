"use server";

import { z } from "zod";
import { startSensoUpload } from "@/lib/features/agents/manage-agent";
import { checkAgain, startCheck, startProbe } from "@/lib/features/calls/start-check";
import { acceptChange } from "@/lib/features/repair/accept-change";
import { replayAgain, replayOnLive } from "@/lib/features/repair/replay-again";
import { startRepair } from "@/lib/features/repair/start-repair";
import { type ActionResult, action } from "@/lib/server/request";
import { endJob } from "@/lib/store/queue/jobs";

export async function startCheckAction(agentId: string): Promise<ActionResult<void>> {
  return action("design", z.object({ agentId: z.string() }), { agentId }, ({ db }) => startCheck(db, agentId, true));
}

export async function checkAgainAction(agentId: string): Promise<ActionResult<void>> {
  return action("design", z.object({ agentId: z.string() }), { agentId }, ({ db }) => checkAgain(db, agentId));
}

export async function startSensoUploadAction(agentId: string): Promise<ActionResult<void>> {
  return action("design", z.object({ agentId: z.string() }), { agentId }, ({ db }) => startSensoUpload(db, agentId));
}

export async function startProbeAction(agentId: string): Promise<ActionResult<void>> {
  return action("design", z.object({ agentId: z.string() }), { agentId }, ({ db }) => startProbe(db, agentId));
}

export async function startRepairAction(failureId: string): Promise<ActionResult<void>> {
  return action("design", z.object({ failureId: z.string() }), { failureId }, ({ db }) => startRepair(db, failureId));
}

export async function resumeAction(repairId: string): Promise<ActionResult<string | null>> {
  return action("design", z.object({ repairId: z.string() }), { repairId }, ({ db }) =>
    replayAgain(db, repairId, "resume"),
  );
}

export async function replayMoreAction(repairId: string): Promise<ActionResult<string | null>> {
  return action("design", z.object({ repairId: z.string() }), { repairId }, ({ db }) =>
    replayAgain(db, repairId, "thorough"),
  );
}

export async function acceptChangeAction(input: {
  repairId: string;
  name: string;
}): Promise<ActionResult<string | null>> {
  return action(
    "design",
    z.object({ repairId: z.string(), name: z.string() }),
    input,
    ({ db, person }, { repairId, name }) => acceptChange(db, repairId, name, person.name),
  );
}

export async function replayOnLiveAction(repairId: string): Promise<ActionResult<void>> {
  return action("design", z.object({ repairId: z.string() }), { repairId }, ({ db }) => replayOnLive(db, repairId));
}

export async function cancelJobAction(jobId: string): Promise<ActionResult<boolean>> {
  return action("design", z.object({ jobId: z.string() }), { jobId }, ({ db }) => endJob(db, jobId, "cancelled", null));
}
