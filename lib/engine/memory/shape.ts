import type { Blame, NodeRole, RootCause, Signature } from "@/lib/engine/blame/failure";
import type { FailureType } from "@/lib/engine/check/verdict";

/** A signature with its kind of root cause: a stale prompt and a guess look alike, and need different fixes. */
export type Shape = Signature & { cause: RootCause["kind"] };

const ROLES: Record<NodeRole, string> = {
  greeting: "greets the caller",
  information_retrieval: "answers questions",
  clarification: "finds out what the caller needs",
  confirmation: "confirms a request",
  escalation: "hands calls over",
  closing: "ends the call",
};

const FAILURES: Record<FailureType, string> = {
  ungrounded_fabrication: "said something that no source supports",
  missing_info: "withheld an answer that a source holds",
  wrong_transition: "took the wrong route",
  premature_escalation: "handed over a call that it could have answered",
  missed_escalation: "kept a call that needed a person",
  unconfirmed_action: "confirmed an action that no tool carried out",
  broke_rule: "broke one of its own rules",
  wrong_argument: "gave a tool the wrong details",
  skipped_step: "skipped a step that it must take",
  garbled_reply: "said something that was not meant for the caller",
  repetition: "repeated itself",
  gave_up: "gave up on a caller whom it could have helped",
  wrong_extraction: "recorded a detail wrongly",
};

/** The only text that is ever embedded. It is put together from fixed phrases, so it holds nothing of any agent. */
export function describeSignature(signature: Signature): string {
  return `A node that ${ROLES[signature.role]} ${FAILURES[signature.failureType]}. It ${lookupUse(signature)}. It ${valueUse(signature)}.`;
}

function lookupUse({ lookupAvailable, lookupInvoked }: Signature): string {
  if (lookupInvoked) return "ran its lookup";
  return lookupAvailable ? "had a lookup and skipped it" : "had no lookup";
}

function valueUse({ valueAsserted }: Signature): string {
  return valueAsserted ? "stated a specific value" : "stated no specific value";
}

export function shapeOf({ cause, signature }: Blame): Shape {
  return { ...signature, cause: cause.kind };
}

/** Fixes never leave their family: the cure for handing over too late is the cause of handing over too soon. */
export function familyOf({ cause, failureType }: Shape): string {
  return `${cause}/${failureType}`;
}

export function shapeKey(shape: Shape): string {
  const traits = [shape.lookupAvailable, shape.lookupInvoked, shape.valueAsserted].map(Number).join("");
  return `${familyOf(shape)}/${shape.role}/${traits}`;
}

export function shapeFromKey(key: string): Shape {
  const [cause, failureType, role, traits] = key.split("/") as [Shape["cause"], FailureType, NodeRole, string];
  const has = (trait: number): boolean => traits[trait] === "1";
  return { cause, failureType, role, lookupAvailable: has(0), lookupInvoked: has(1), valueAsserted: has(2) };
}

type Trait = [describe: (shape: Shape) => string, whenDifferent: number];

/** What the node did, in words, and how much of a fix's record still counts when that differs. */
const DEEDS: Trait[] = [
  [({ failureType }) => FAILURES[failureType], 0],
  [lookupUse, 0.3],
  [valueUse, 0.6],
];

const TRAITS: Trait[] = [...DEEDS, [({ role }) => role, 0.7]];

/** Phrases that complete "Each node…". */
export function sharedTraits(a: Shape, b: Shape): string[] {
  return DEEDS.flatMap(([describe]) => (describe(a) === describe(b) ? describe(a) : []));
}

/** 1 for the same traits, and less for each that differs. */
export function traitMatch(a: Shape, b: Shape): number {
  return TRAITS.reduce((match, [describe, factor]) => (describe(a) === describe(b) ? match : match * factor), 1);
}
