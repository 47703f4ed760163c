import type { Call } from "@/lib/engine/calls/call";
import type { ChatModel } from "@/lib/engine/models/chat-model";

export const FAILURE_TYPES = [
  "ungrounded_fabrication",
  "missing_info",
  "wrong_transition",
  "premature_escalation",
  "missed_escalation",
  "unconfirmed_action",
  "broke_rule",
  "wrong_argument",
  "skipped_step",
  "garbled_reply",
  "repetition",
  "gave_up",
  "wrong_extraction",
] as const;

export type FailureType = (typeof FAILURE_TYPES)[number];

export type Citation = {
  source: "knowledge" | "tool" | "context" | "caller" | "rule" | "agent";
  /** The document's or the function's name. */
  name: string;
  /** A verbatim span of the source. */
  text: string;
  /** For a table's row of several values: the row as a person should read it, with each column's name. */
  withColumns?: string;
  /** Where in the document, such as "line 12". */
  place: string | null;
  /** For knowledge: the version of the document that was read. */
  version?: string;
};

/** Offsets are into the turn's `reply`. */
export type Span = { text: string; start: number; end: number };

export const overlaps = (one: Span | null, other: Span | null): boolean =>
  Boolean(one && other && one.start < other.end && other.start < one.end);

/** One thing that is amiss in a turn, or may be. It is about some words of the reply, one tool call, or the whole turn. */
export type Fault = {
  /** A serious one fails the turn, and a doubt leaves it undecided. A minor one, which only a model gives, does neither. */
  level: "serious" | "doubt" | "minor";
  /** Null for a doubt. */
  failureType: FailureType | null;
  span: Span | null;
  /** A position among `functionCallsOf(turn)`. */
  toolCall: number | null;
  /** The rule that was broken or the tool that was misused. It holds nothing of the call. */
  subject: string | null;
  truth: string | null;
  citation: Citation | null;
  reasoning: string;
  /** "values" stands for every check that needs no model. */
  foundBy: "values" | "model" | "person";
};

/** What the judges made of one turn. The fields of a fail describe its worst finding. */
export type Verdict = {
  outcome: "pass" | "fail" | "inconclusive";
  /** False for a pass in which no judge found anything to check. */
  checked: boolean;
  /** What the reply claims and no judge checked. A turn is right only when there is none. */
  unchecked: Span[];
  /** The worst first. */
  findings: Fault[];
  /** The share of checked claims that were right; null when none was checked. */
  score: number | null;
  /** Whether the evidence holds every checked claim; null when none was checked. */
  grounded: boolean | null;
  failureType: FailureType | null;
  subject: string | null;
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
  /** The model that reads whole calls for it. One that only weighs claims is none: its silence shows nothing. */
  readonly model?: ChatModel | null;
  /** One verdict for each turn. */
  judgeCall(call: Call, signal?: AbortSignal): Promise<Verdict[]>;
  /** The verdict on the last turn, in the light of those before it. */
  judgeLastTurn(call: Call, signal?: AbortSignal): Promise<Verdict>;
}

export const isRight = ({ outcome, checked, unchecked }: Verdict): boolean =>
  outcome === "pass" && checked && unchecked.length === 0;

export function fault(known: Pick<Fault, "level" | "reasoning"> & Partial<Fault>): Fault {
  const unknown = { failureType: null, span: null, toolCall: null, subject: null, truth: null, citation: null };
  return { ...unknown, foundBy: "values", ...known };
}

const LEVELS: Fault["level"][] = ["serious", "doubt", "minor"];

/** A person's comes first. Of two alike, the one with a known answer is the one that a repair can be held to. */
const rankOf = ({ level, truth, foundBy }: Fault): number =>
  foundBy === "person" ? -1 : 2 * LEVELS.indexOf(level) + Number(truth === null);

const UNGROUNDED: (FailureType | null)[] = ["ungrounded_fabrication", "unconfirmed_action"];

/** The verdict on a turn with just these findings. Where none counts against it, `base` says why it passes. */
export function withFindings(base: Verdict, found: Fault[]): Verdict {
  const findings = found.toSorted((a, b) => rankOf(a) - rankOf(b));
  const [worst] = findings;
  const cleared = { ...base, findings, failureType: null, subject: null, wrongSpan: null, truth: null };
  if (!worst || worst.level === "minor") return { ...cleared, outcome: "pass" };
  const { failureType, subject, span: wrongSpan, truth, citation, reasoning, foundBy: decidedBy } = worst;
  const decided = { ...cleared, checked: true, citation, reasoning, decidedBy };
  if (worst.level === "doubt") return { ...decided, outcome: "inconclusive", grounded: null };
  const grounded = UNGROUNDED.includes(failureType) ? false : base.grounded;
  const score = failureType === "ungrounded_fabrication" && base.score !== 1 ? (base.score ?? 0) : 0;
  return { ...decided, outcome: "fail", failureType, subject, wrongSpan, truth, grounded, score };
}
