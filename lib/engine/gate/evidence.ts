import type { Turn, TurnRef } from "@/lib/engine/calls/call";
import type { ToolCall } from "@/lib/engine/models/chat-model";

/** A row of the replay matrix. A probe asks a new question in the place of the turn that it refers to. */
export type CaseSummary = TurnRef & {
  id: string;
  /** A `fixed` turn failed in its day, and a promoted patch fixed it. */
  kind: "failing" | "passing" | "fixed" | "probe";
  caller: string | null;
  /** A simulated caller's further lines. */
  followUps?: string[];
  /**
   * What a case is for, where it is no past turn and no new question: the failing one in other words, a route that no
   * call took, a whole scenario, whose name is then its `caller`, or the variables that a call's extraction gives.
   */
  purpose?: "reworded" | "route" | "scenario" | "extraction";
};

export type Miss =
  | "wrong"
  | "no_answer"
  /** A judge model finds it worse than the live reply, for what it adds or leaves out. */
  | "harmful"
  | "silent"
  | "loop"
  | "rerouted"
  | "hung_up"
  | "left_open"
  | "dropped_call"
  | "altered_call"
  | "added_call"
  | "unavailable_call"
  /** It misses a goal that the call had met, or a condition of a scenario. */
  | "lost_goal";

/** One replay of one case on one version. `turn` is null when no reply came; a conversation that went on has `earlier` ones. */
export type Try = {
  reason: string;
  turn: Turn | null;
  earlier?: Turn[];
  /** Whose words took the call on, once it had parted from the recording. */
  wentOnWith?: "simulated" | "recorded";
  /** The conversations that were dropped before this one, because the simulated caller left its brief. */
  strayed?: number;
  extracted?: Record<string, unknown>;
} & (
  | {
      result: "pass";
      checked: boolean;
      /** An action of the failing turn that it did not take. */
      heldBack?: string;
    }
  | {
      result: "miss";
      misses: Miss[];
      /** It shows the failure whose fix is being taken out, and nothing else. */
      isExpected?: true;
    } /** `unansweredAction` names a tool that would have changed something, and that nothing on record could answer. */
  | { result: "inconclusive"; unansweredAction?: string }
);

export type CellStatus =
  | "fixed"
  | "still_wrong"
  | "still_passes"
  | "broke"
  | "already_failing"
  /** It passed only because of the fix that is being taken out. */
  | "failure_back"
  | "undecided"
  | "error"
  | "not_run"
  /** The patch cannot change any request of the turn, so it was skipped. */
  | "untouched";

/** `alike` counts the other turns that are just like this one, for which it stands. */
export type Cell = { caseId: string; status: CellStatus; passes: number; tries: number; alike?: number };

export type Outcome = "survived" | "rejected" | "inconclusive";

/** What a survivor's evidence rests on, in figures that a rule can read. */
export type Coverage = {
  thorough: boolean;
  /** The good past turns that the patch can change, and those of them that were replayed. */
  touchedTurns: number;
  replayedTurns: number;
  /** Real calls with a turn that was replayed, judged and right. */
  realCalls: number;
  /** The failure's replayed turns: those from real callers that it fixed, and all that it did not fix. */
  realTurnsFixed: number;
  turnsNotFixed: number;
  /** Replayed turns that gave no result, or an answer that no judge could check. */
  unjudgedTurns: number;
  /** What it changes that no replay exercised. */
  blindSpots: string[];
};

export const CAVEAT_KINDS = [
  /** How rare a harm the tries would have shown. */
  "depth",
  "no_good_turns",
  "simulated_only",
  "simulated_callers",
  "made_up",
  "calls_left_out",
  "still_wrong",
  "no_evidence",
  "one_wording",
  "unread",
  "dropped",
  "slips",
  "blind_spot",
  "untried_route",
  "accepted",
  "documents",
  "upload",
  /** Written by a release that did not say what its caveats are about. */
  "other",
] as const;

export type Caveat = { kind: (typeof CAVEAT_KINDS)[number]; text: string };

export type Decision = {
  outcome: Outcome;
  /** Plain sentences, in counts. */
  reason: string;
  /** What the evidence does not cover. */
  caveats: Caveat[];
  /** Removals and changes that no replay can vouch for, by the names under which a person can accept them. */
  toAccept?: string[];
  /** The case that killed a rejected candidate, when one did. */
  killedBy: CaseSummary | null;
  /** A lower bound on the share of replayed turns that go right; 0 unless the candidate survived. */
  confidence: number;
  /** The failure did not come back on the live version. `harmless` once the thorough gate found nothing broken. */
  unreproduced?: "untested" | "harmless";
  /** Only on a survivor that was replayed. */
  coverage?: Coverage;
  /** The other open failures for which a survivor passed the whole gate too. */
  alsoMends?: { failureId: string; reason: string }[];
  /** Where several patches did not pass together: the positions of those that had a part in it. */
  atFault?: number[];
  /** One for each case. */
  cells: Cell[];
};

/** A try that was made now has a `slot` and a `trace` where there is an archive. A `reused` one came from there. */
export type Obtained = { try: Try; slot?: string; trace?: Trace; reused?: true };

/** `candidate` is an index into the generation's candidates, and null for the live version. */
export type GateEvent =
  | { type: "cases"; cases: CaseSummary[] }
  | { type: "step"; candidate: number; step: "reproducing" | "fixing" | "replaying"; done: number; total: number }
  | ({ type: "try"; candidate: number | null; caseId: string; key: string } & Obtained)
  | { type: "decided"; candidate: number; decision: Decision };

/** Tries that an interrupted run already paid for, by the `key` of their events. */
export interface SavedSamples {
  find(key: string): Promise<Try | undefined>;
  archive?: Archive;
}

/** What shows later how much of a try still holds. `replies` are the agent's, each under a digest of its request. */
export type Trace = { footprint: string; replies: { request: string; text: string; calls: ToolCall[] }[] };

export type EarlierTry = { made: Try; trace: Trace };

/** The tries of other replays. Each has a slot: a case, a side of the comparison and a number, which it never leaves. */
export interface Archive {
  /**
   * Names what the gate cannot see for itself: the agent, the judge, the knowledge, the rules, the goals and the
   * samples.
   */
  grounds: string;
  /** The newest in each slot, whatever came of it. */
  find(slots: string[]): Promise<Map<string, EarlierTry>>;
}
