/** A survivor, as the outside reviewer is shown it. Nothing in it names a call or a caller. */
export type Submission = {
  candidate: { operation: string; target: string; diff: string; reflection: string };
  /** Null for a plain regression test. */
  failure: { caller: string; agent: string; truth: string; type: string } | null;
  cases: { id: string; caller: string; expected: string }[];
};

/** What the reviewer predicts from reading the edit. It replays nothing. */
export type Prediction = {
  approves: boolean;
  fixes: boolean;
  risks: { id: string; reasoning: string }[];
  reasoning: string;
};

export type Unavailable = { status: "unavailable"; reason: string; link: string | null };

export interface Reviewer {
  readonly name: string;
  /** Rejects only with the signal's reason. */
  review(submission: Submission, signal?: AbortSignal): Promise<(Prediction & { link: string | null }) | Unavailable>;
}

/** Advice for a person, and plain JSON. It is kept apart from the gate's `Decision`, which it cannot change. */
export type SecondOpinion = { by: string } & (
  | Unavailable
  | {
      status: "agrees" | "objects";
      reason: string;
      /** The replayed turns that it expects to get worse. `caseId` is null when it names one that it was not shown. */
      risks: { caseId: string | null; reasoning: string }[];
      link: string | null;
    }
);
