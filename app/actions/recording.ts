"use server";

import { z } from "zod";
import { type ActionResult, action } from "@/lib/server/request";

export async function recordingCuesAction(callId: number): Promise<ActionResult<number[]>> {
  return action("view", z.object({ callId: z.int32() }), { callId }, (context) =>
    context.recordingCues(context, callId),
  );
}
