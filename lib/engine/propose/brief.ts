import type { Failure, Finding, RootCause, Signature } from "@/lib/engine/blame/failure";
import type { Call } from "@/lib/engine/calls/call";
import { isGoodbye } from "@/lib/engine/check/declining";
import type { Verdict } from "@/lib/engine/check/verdict";
import type { Agent } from "@/lib/engine/replay/agent";
import { edgeOf } from "@/lib/engine/workflow/graph";
import type { Patch } from "@/lib/engine/workflow/patch";
import { asOrder } from "./as-order";
import { subjectOfAnswers } from "./subject-of-answers";

/** A fix that went badly for earlier failures of the same shape. `rejectedAs` counts people's reason codes. */
export type Lesson = {
  fix: string;
  tried: number;
  failedReplay: number;
  rolledBack: number;
  rejectedAs: Record<string, number>;
};

/** One failing turn. */
export type Instance = { call: Call; turn: number; verdict: Verdict };

/** Words that a promoted fix put in one of a node's prompts, and that are still there. */
export type FixText = { node: string; text: string };

/** What a patch is written from. No writer is shown the words of the `instances`, of which the first is `verdict`'s. */
export type Brief = {
  agent: Agent;
  cause: Exclude<RootCause, { kind: "source" }>;
  signature: Signature;
  speaker: string;
  verdict: Verdict;
  /** The kind of thing that went wrong, as in "never guess a price". */
  thing: string;
  /** The same in the plural, with the knowledge's own heading where it has one, as in "questions about prices". */
  topic: string;
  /** When a routing patch applies, as in "take this when the caller asks about prices". */
  occasion: string;
  /** The designer's rule that was broken or left out, as an order to the agent. */
  rule: string | null;
  instances: Instance[];
  /** The files that lookups drew on, in any real call. */
  filesFound: string[];
  /** One that `fixedNothing` was too weak. Any other did harm. */
  rejected: { patch: Patch; reason: string; fixedNothing?: boolean }[];
  earlier?: FixText[];
  lessons?: Lesson[];
  /** Passages that no patch may change. */
  locked?: string[];
  /** A designer has seen the `offered` patches and wants others. The `hint` may be empty. */
  more?: { hint: string; offered: Patch[] };
};

export const WANTS_A_PERSON = "the caller asks for a person or has an emergency";

/** The caller needed a fact. Only then do `thing` and `topic` say anything, and only then can a lookup help. */
export function isAboutAnAnswer({ signature, verdict }: Pick<Brief, "signature" | "verdict">): boolean {
  const { failureType, valueAsserted } = signature;
  if (failureType === "ungrounded_fabrication" || failureType === "missing_info") return true;
  const isMisplaced = failureType === "wrong_transition" || failureType === "premature_escalation";
  return isMisplaced && (valueAsserted || verdict.truth !== null || verdict.declined);
}

export function briefFor(
  agent: Agent,
  { cause, signature }: Failure,
  { verdict, speakingNode: speaker }: Finding,
  instances: Instance[],
): Omit<Brief, "rejected" | "filesFound"> {
  if (cause.kind === "source") throw new Error(`No patch can fix ${cause.source}.`);
  const { isKnown, ...asked } = subjectOfAnswers(
    agent.knowledge,
    instances.map((instance) => instance.verdict),
  );
  const isAboutARule = signature.failureType === "broke_rule" || signature.failureType === "skipped_step";
  const rule = isAboutARule && verdict.citation?.source === "rule" ? asOrder(verdict.citation.text) : null;
  const known = { agent, cause, signature, speaker, verdict, ...asked, rule, instances };
  return { ...known, occasion: occasionOf(known, isKnown) ?? `the caller asks about ${asked.topic}` };
}

function occasionOf(known: Omit<Brief, "occasion" | "rejected" | "filesFound">, hasTopic: boolean): string | undefined {
  const { agent, cause, signature } = known;
  if (signature.failureType === "missed_escalation") return WANTS_A_PERSON;
  if (cause.kind === "route" && isGoodbye(agent.workflow, cause.shouldReach)) return "the caller is finished";
  if (cause.kind !== "route" || (hasTopic && isAboutAnAnswer(known))) return undefined;
  const { condition, label } = edgeOf(agent.workflow, cause.edge).data;
  const [, clause] = /^(?:(?:if|when) )?(?:the )?(?:caller|user|customer) ([^.\n]{3,120})\.?$/i.exec(condition) ?? [];
  return clause ? `the caller ${clause}` : `the caller's request is a matter for ${label}`;
}
