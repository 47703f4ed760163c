import type { FixCount } from "./fix-store";

/** Counts of patches. An inconclusive replay is in none of them, unless a person then decided on the patch. */
export type TrackRecord = {
  tried: number;
  /** Passed the replay, whatever happened next. */
  survived: number;
  failedReplay: number;
  /** Promoted, and neither found worse nor rolled back. */
  promoted: number;
  /** Still live, though real calls have clearly got worse with it. */
  worsened: number;
  rolledBack: number;
  rejected: number;
  /** People's rejections, by reason code. */
  reasons: Record<string, number>;
  /** Passed the replay, and nobody has decided on it. */
  unchosen: number;
};

type Counted = Pick<FixCount, "replay" | "decision" | "reason"> & { count?: number };

export function recordOf(fixes: Counted[]): TrackRecord {
  const record = {
    tried: 0,
    survived: 0,
    failedReplay: 0,
    promoted: 0,
    worsened: 0,
    rolledBack: 0,
    rejected: 0,
    unchosen: 0,
  };
  const reasons: Record<string, number> = {};
  for (const { replay, decision, reason, count = 1 } of fixes) {
    if (replay === "inconclusive" && decision === "none") continue;
    record.tried += count;
    if (replay === "survived") record.survived += count;
    if (decision === "promoted") record.promoted += count;
    else if (decision === "worsened") record.worsened += count;
    else if (decision === "rolled_back") record.rolledBack += count;
    else if (decision === "rejected") {
      record.rejected += count;
      reasons[reason] = (reasons[reason] ?? 0) + count;
    } else if (replay === "rejected") record.failedReplay += count;
    else record.unchosen += count;
  }
  return { ...record, reasons };
}

/** A person's word weighs more than a replay, and a rollback, which real callers paid for, most of all. */
export function weightsOf(record: TrackRecord): { credit: number; objections: number; failures: number } {
  return {
    credit: 3 * record.promoted + record.unchosen,
    objections: 2 * record.rejected + 4 * (record.rolledBack + record.worsened),
    failures: record.failedReplay,
  };
}

/** Between 0, for a rule that has never worked, and 1. */
export function standingOf(record: TrackRecord): number {
  const { credit, objections, failures } = weightsOf(record);
  return credit / (credit + objections + failures + 1);
}
