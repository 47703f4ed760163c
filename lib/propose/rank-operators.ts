import type { Operator } from "@/lib/workflow/patch";
import type { Brief } from "./brief";

/** The operators most likely to fix a failure of this shape come first. */
export function rankOperators({ cause, signature }: Brief): Operator[] {
  if (cause.kind === "prompt")
    return ["rewrite_instruction", "add_tool_requirement", "append_constraint", "change_transition"];
  if (cause.kind === "route" || /transition|escalation/.test(signature.failureType)) {
    return signature.valueAsserted
      ? ["change_transition", "append_constraint", "add_tool_requirement", "rewrite_instruction"]
      : ["change_transition", "append_constraint", "rewrite_instruction", "add_tool_requirement"];
  }
  if (signature.lookupInvoked || ["broke_rule", "unconfirmed_action"].includes(signature.failureType)) {
    return ["append_constraint", "rewrite_instruction", "add_tool_requirement", "change_transition"];
  }
  return ["add_tool_requirement", "append_constraint", "rewrite_instruction", "change_transition"];
}
