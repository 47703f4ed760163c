import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import { isRecord } from "@/lib/base/parse-json";
import { isEndNode } from "@/lib/engine/workflow/graph";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { FunctionCall } from "./call";
import { finalNodeOf, type Turn } from "./call";

/** The results that Dograh's engine writes itself, as the model sees them. */
export const TRANSITION_RESULT = '{"status": "done"}';
export const END_CALL_RESULT = '{"status": "success", "action": "ending_call"}';
export const TRANSFER_RESULT = '{"status": "transfer_success", "message": "The call was transferred."}';
export const TIMED_OUT_RESULT = "COMPLETED";

export function unavailableResult(functionName: string): string {
  return JSON.stringify(`The function \`${functionName}\` is not currently available.`);
}

export function wasUnavailable(call: FunctionCall): boolean {
  return call.result === unavailableResult(call.name);
}

export function endsCall(call: FunctionCall): boolean {
  return call.result === END_CALL_RESULT || call.result.startsWith('{"status": "transfer_success"');
}

/** After such a call the model is not asked again in that turn. */
export function endsTurn(call: FunctionCall): boolean {
  return endsCall(call) || call.result === TIMED_OUT_RESULT;
}

export function argumentsOf(call: Pick<FunctionCall, "arguments">): Record<string, unknown> {
  const parsed = jsonOrUndefined(call.arguments);
  return isRecord(parsed) ? parsed : {};
}

export function callIsOver(workflow: Workflow, turn: Turn): boolean {
  return isEndNode(workflow, finalNodeOf(turn)) || turn.steps.some((step) => step.calls.some(endsCall));
}
