import type { Call } from "@/lib/engine/calls/call";

export const FAILURE_TYPES = [
  "ungrounded_fabrication",
  "missing_info",
  "wrong_transition",
  "premature_escalation",
  "missed_escalation",
  "unconfirmed_action",
  "broke_rule",
] as const;

export type FailureType = (typeof FAILURE_TYPES)[number];

export type Citation = {
  source: "knowledge" | "tool" | "context" | "caller" | "rule" | "agent";
  /** The document's or the function's name. */
  name: string;
  /** A verbatim span of the source. */
  text: string;
  /** Where in the document, such as "line 12". */
  place: string | null;
  /** For knowledge: the version of the document that was read. */
  version?: string;
};

/** Offsets are into the turn's `reply`. */
export type Span = { text: string; start: number; end: number };

/** The oracle's finding on one turn. */
export type Verdict = {
  outcome: "pass" | "fail" | "inconclusive";
  /** False for a pass in which no judge found anything to check. */
  checked: boolean;
  /** The share of checked claims that were right; null when none was checked. */
  score: number | null;
  /** Whether the evidence holds every checked claim; null when none was checked. */
  grounded: boolean | null;
  failureType: FailureType | null;
  wrongSpan: Span | null;
  /** The true value as its source writes it. Null on a fail means that the evidence has no answer. */
  truth: string | null;
  citation: Citation | null;
  /** The values in the reply that the evidence confirms, each as its source writes it. */
  confirmed: string[];
  /** The reply declines, or hands over, in place of answering. */
  declined: boolean;
  reasoning: string;
  escalation: { escalated: boolean; warranted: boolean | null };
  decidedBy: "values" | "model" | "person";
};

/** A failed request gives `inconclusive`. An outage, bad settings or a spent budget reject with their error. */
export interface Judge {
  /** One verdict for each turn. */
  judgeCall(call: Call, signal?: AbortSignal): Promise<Verdict[]>;
  /** The verdict on the last turn, in the light of those before it. */
  judgeLastTurn(call: Call, signal?: AbortSignal): Promise<Verdict>;
}
