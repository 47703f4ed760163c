import { withLastTurn } from "@/lib/engine/calls/call";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import { isFailedRequest, stopsTheRun } from "@/lib/engine/models/errors";
import { buildRequest } from "@/lib/engine/replay/build-request";
import { findNode } from "@/lib/engine/workflow/graph";
import type { PlanInput } from "./plan";

/** Whether the model gives several replies to one request. Many servers take `n` and ignore it, so one request finds out. */
export async function givesSeveralReplies(
  model: ChatModel,
  { live, calls }: Pick<PlanInput, "live" | "calls">,
  signal?: AbortSignal,
): Promise<boolean> {
  for (const { call } of calls) {
    const at = call.turns.findIndex(({ caller, node }) => caller !== null && findNode(live.workflow, node));
    const turn = call.turns[at];
    if (!turn) continue;
    const request = buildRequest(live, withLastTurn(call, at, { ...turn, steps: [] }), new Date());
    try {
      return (await model.complete({ ...request, n: 2 }, signal)).others !== undefined;
    } catch (error) {
      if (stopsTheRun(error) || isFailedRequest(error)) return false;
      throw error;
    }
  }
  return false;
}
