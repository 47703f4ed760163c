import type { Call, TurnRef } from "@/lib/engine/calls/call";
import type { FailureType, Verdict } from "@/lib/engine/check/verdict";

export type NodeRole =
  "greeting" | "information_retrieval" | "clarification" | "confirmation" | "escalation" | "closing";

/** A failure's shape, free of any word from its domain. */
export type Signature = {
  role: NodeRole;
  failureType: FailureType;
  lookupAvailable: boolean;
  lookupInvoked: boolean;
  valueAsserted: boolean;
};

/** `evidence` is one sentence for the designer. No patch helps a `source`, whose `node` is null. */
export type RootCause = { evidence: string } & (
  | { kind: "source"; node: null; source: string }
  | { kind: "prompt"; node: string; staleText: string }
  /** `chosenAt` is set when the call went the wrong way in an earlier turn. */
  | { kind: "route"; node: string; edge: string; shouldReach: string; chosenAt?: number }
  | { kind: "speaker"; node: string }
);

/** `repeats` is set when the turn only says again what an earlier turn got wrong, so no patch can fix it by itself. */
export type Blame = {
  cause: RootCause;
  signature: Signature;
  /** The rule that was broken or the tool that was misused. Memory never sees it. */
  subject?: string;
  repeats?: true;
};

/** `blame` is set exactly when the verdict is a fail. */
export type Finding = { verdict: Verdict; speakingNode: string; blame: Blame | null };

/** A call with one finding for each turn. */
export type CheckedCall = { call: Call; findings: Finding[] };

/** All failed turns of an agent that share a root cause and a signature. */
export type Failure = Blame & { key: string; title: string; turns: TurnRef[] };
