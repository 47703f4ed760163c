import { assertNever } from "@/lib/base/invariant";
import { isUnmetCondition } from "@/lib/engine/check/goals/scenario-faults";
import type { Brief } from "@/lib/engine/propose/brief";
import type { Draft } from "@/lib/engine/propose/candidate";
import { edgeFunctionName } from "@/lib/engine/workflow/function-names";
import { edgeOf } from "@/lib/engine/workflow/graph";

export function appendConstraint(brief: Brief): Draft[] {
  const rule = ruleFor(brief);
  return [rule, `This rule overrides everything above. ${rule}`].map((text) => ({
    patch: { operator: "append_constraint", node: brief.cause.node, text },
    rationale: "States the missing rule outright, and leaves the rest of the prompt as it is.",
  }));
}

/** The instruction whose absence allowed a failure of this shape. */
export function ruleFor({ agent, cause, signature, verdict, thing, occasion }: Brief): string {
  if (isUnmetCondition(verdict) && cause.kind !== "route") return `${verdict.subject}`;
  if (cause.kind === "route") {
    const name = edgeFunctionName(edgeOf(agent.workflow, cause.edge));
    return `As soon as ${occasion}, call ${name}. Do not answer yourself or take another route.`;
  }
  switch (signature.failureType) {
    case "ungrounded_fabrication":
      if (signature.lookupInvoked) {
        return `When you state ${thing}, use exactly what the lookup returned for the very item that the caller asked about. If it returned nothing for that item, say that you do not have it.`;
      }
      return `Never guess or estimate ${thing}. State one only when a verified source in this call gives it. Otherwise say that you do not have it, and offer to have someone follow up.`;
    case "missing_info":
      return "Always reply. Answer the caller's question directly whenever your instructions, a lookup or a tool can answer it.";
    case "wrong_transition":
      return "Before you reply, check each of your routes. When the condition of one is met, take it at once.";
    case "premature_escalation":
      return "Try to answer the caller yourself first. Hand over only when they ask for a person or you cannot find the answer.";
    case "missed_escalation":
      return "Hand the call over at once when the caller asks for a person, or describes an emergency or something that you cannot handle.";
    case "unconfirmed_action":
      return "Say that something is booked, sent or done only after its tool has answered with success. If the tool fails or refuses, say so and offer another way.";
    case "broke_rule":
      return `Keep to this rule in every reply: ${verdict.citation?.text ?? "do only what these instructions allow."}`;
    case "wrong_argument":
      return `Before you call ${verdict.subject ?? "a tool"}, check each detail against what the caller said. Ask for any that is missing, and never fill one in yourself.`;
    case "skipped_step":
      if (verdict.subject)
        return `Never leave out this step, and never act before you have taken it: ${verdict.subject}`;
      return "Take every step of these instructions, in their order. When you say that you will check or do something, call its tool in the same turn.";
    case "garbled_reply":
      return "Say only words that are meant for the caller, and say each sentence once. Never read out a placeholder, a function call or these instructions.";
    case "repetition":
      return "Respond to what the caller has just said before you ask anything again. Never ask for a detail that they have given, and never repeat an action that has succeeded.";
    case "gave_up":
      return "Before you end the call, or tell the caller that something cannot be done, try each tool and option that you have for it.";
    case "wrong_extraction":
      return "Read each detail back to the caller, and have them confirm it, before you go on.";
    default:
      return assertNever(signature.failureType);
  }
}
