import { createHash } from "node:crypto";
import { assertNever } from "@/lib/base/invariant";
import { capitalized } from "@/lib/base/wording";
import type { FailureType } from "@/lib/engine/check/verdict";
import { theNode } from "@/lib/engine/workflow/graph";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Blame, CheckedCall, Failure, RootCause } from "./failure";

const WHAT_IT_DID: Record<FailureType, string> = {
  ungrounded_fabrication: "said something that the source does not support",
  missing_info: "left the caller without an answer",
  wrong_transition: "took the wrong route",
  premature_escalation: "handed over a call that it could have answered",
  missed_escalation: "kept a call that needed a person",
  unconfirmed_action: "confirmed an action that no tool carried out",
  broke_rule: "broke one of the agent's rules",
  wrong_argument: "gave a tool the wrong details",
  skipped_step: "skipped a step",
  garbled_reply: "said something that was not meant for the caller",
  repetition: "repeated itself",
  gave_up: "gave up on the caller",
  wrong_extraction: "recorded a detail wrongly",
};

/** Equal for failed turns of one agent that share a root cause and a signature. */
export function failureKey({ cause, signature, subject }: Blame): string {
  const { role, failureType, lookupAvailable, lookupInvoked, valueAsserted } = signature;
  const traits = [lookupAvailable, lookupInvoked, valueAsserted].map(Number).join("");
  // A stale value is one fault, whichever node reads it out.
  const shape = cause.kind === "prompt" ? [] : [role, traits];
  // One rule is one failure, whether or not the turn that broke it ran a lookup or held a value.
  const about = subject ? [createHash("sha256").update(subject).digest("hex").slice(0, 12)] : shape;
  return [cause.kind, ...culpritsOf(cause), failureType, ...about].join("/");
}

function culpritsOf(cause: RootCause): string[] {
  switch (cause.kind) {
    case "source":
      return [cause.source];
    case "prompt":
      return [cause.node, cause.staleText];
    case "route":
      return [cause.node, cause.edge];
    case "speaker":
      return [cause.node];
    default:
      return assertNever(cause);
  }
}

const MAX_SUBJECT = 120;

function whatItDidTo(subject: string, type: FailureType): string {
  const named = subject.length > MAX_SUBJECT ? `${subject.slice(0, MAX_SUBJECT).replace(/\s+\S*$/, "")}…` : subject;
  if (type === "wrong_argument") return `gave ${named} the wrong details`;
  if (type === "wrong_extraction") return `extracted ${named} wrongly`;
  if (type === "repetition") return `called ${named} again`;
  return `${type === "broke_rule" ? "broke the rule" : `${WHAT_IT_DID[type]}:`} “${named}”`;
}

export function failureTitle(workflow: Workflow, { cause, signature, subject }: Blame): string {
  if (cause.kind === "source") return `${cause.source} gave the agent a wrong answer, or none`;
  if (cause.kind === "prompt")
    return `The prompt of ${theNode(workflow, cause.node)} holds a wrong value, ${cause.staleText}`;
  const node = capitalized(theNode(workflow, cause.node));
  if (cause.kind === "route" && signature.failureType === "missed_escalation")
    return `${node} did not send a call that needed a person to ${theNode(workflow, cause.shouldReach)}`;
  if (cause.kind === "route") return `${node} did not send a question to ${theNode(workflow, cause.shouldReach)}`;
  if (subject) return `${node} ${whatItDidTo(subject, signature.failureType)}`;
  if (signature.failureType !== "ungrounded_fabrication" || !signature.valueAsserted) {
    return `${node} ${WHAT_IT_DID[signature.failureType]}`;
  }
  if (!signature.lookupAvailable) return `${node} stated a value that it had no way to look up`;
  return `${node} stated a value ${signature.lookupInvoked ? "that its lookup did not give" : "without looking it up"}`;
}

/** The failures behind the most turns come first. */
export function groupFailures(workflow: Workflow, calls: CheckedCall[]): Failure[] {
  const failures = new Map<string, Failure>();
  for (const { call, findings } of calls) {
    for (const [turn, { blame }] of findings.entries()) {
      if (!blame) continue;
      const key = failureKey(blame);
      const { repeats: _, ...shared } = blame;
      const failure = failures.get(key) ?? { ...shared, key, title: failureTitle(workflow, blame), turns: [] };
      failure.turns.push({ callId: call.id, turn });
      failures.set(key, failure);
    }
  }
  return [...failures.values()].sort((a, b) => b.turns.length - a.turns.length);
}
