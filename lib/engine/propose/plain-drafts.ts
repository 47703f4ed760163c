import type { Operator } from "@/lib/engine/workflow/patch";
import type { Brief } from "./brief";
import type { Draft } from "./candidate";
import { addToolRequirement } from "./operators/add-tool-requirement";
import { appendConstraint } from "./operators/append-constraint";
import { changeTransition } from "./operators/change-transition";
import { rewriteInstruction } from "./operators/rewrite-instruction";

const PLAIN_FORMS: Record<Operator, (brief: Brief) => Draft[]> = {
  append_constraint: appendConstraint,
  add_tool_requirement: addToolRequirement,
  rewrite_instruction: rewriteInstruction,
  change_transition: changeTransition,
};

/** An operator's forms for this failure, best first. It has none where it could not help. */
export function plainDrafts(operator: Operator, brief: Brief): Draft[] {
  return PLAIN_FORMS[operator](brief);
}

/** The operators most likely to fix a failure of this shape come first. */
export function rankOperators({ cause, signature }: Brief): Operator[] {
  const { failureType, lookupInvoked, valueAsserted } = signature;
  if (cause.kind === "prompt") return ["rewrite_instruction", "add_tool_requirement", "append_constraint"];
  if (cause.kind === "route" || /transition|escalation/.test(failureType)) {
    return valueAsserted || failureType === "missed_escalation"
      ? ["change_transition", "append_constraint", "add_tool_requirement", "rewrite_instruction"]
      : ["change_transition", "append_constraint", "rewrite_instruction", "add_tool_requirement"];
  }
  const wasAnAnswer = failureType === "ungrounded_fabrication" || failureType === "missing_info";
  if (wasAnAnswer && lookupInvoked)
    return ["append_constraint", "rewrite_instruction", "add_tool_requirement", "change_transition"];
  return wasAnAnswer || failureType === "unconfirmed_action"
    ? ["add_tool_requirement", "change_transition", "append_constraint", "rewrite_instruction"]
    : ["append_constraint", "rewrite_instruction", "change_transition", "add_tool_requirement"];
}
