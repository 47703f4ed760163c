import type { Decision, GateEvent } from "@/lib/gate/evidence";
import { required } from "@/lib/input/invariant";
import type { Candidate } from "@/lib/propose/candidate";
import { promotionBlocker } from "@/lib/release/promote";
import { reviewBlocker } from "@/lib/review/review-candidate";
import { applyPatch, awaitedUploads, uploadNotice } from "@/lib/workflow/apply-patch";
import { diffWorkflows, type FieldChange } from "@/lib/workflow/diff";
import { nodeOf } from "@/lib/workflow/graph";
import { OPERATOR_TITLES } from "@/lib/workflow/patch";
import { findStanding, type Standing } from "../candidates";
import type { Queries } from "../database";
import type { Candidate as CandidateRow } from "../generated/client";
import { fromJson } from "../json";
import type { Version } from "../versions";

/** Tries so far, by case. Inconclusive ones are counted apart, as `errors`. */
export type Tallies = Record<string, { passes: number; tries: number; errors: number }>;

export type CandidateView = Pick<Candidate, "rationale" | "writtenBy"> & {
  id: string;
  letter: string;
  title: string;
  target: string;
  changes: FieldChange[];
  awaitedUploads: string[];
  uploadNotice: string | null;
  step: Pick<Extract<GateEvent, { type: "step" }>, "step" | "done" | "total"> | null;
  decision: Decision | null;
  tallies: Tallies;
  review: Standing["review"];
  isLive: boolean;
  reviewBlocker: string | null;
  promotionBlocker: string | null;
};

export async function candidateView(
  db: Queries,
  row: CandidateRow,
  { base, live, tallies }: { base: Version; live: Version; tallies: Tallies },
): Promise<CandidateView> {
  const { patch, rationale, writtenBy } = fromJson<Candidate>(row.body);
  const standing = required(await findStanding(db, row.id), "the candidate");
  return {
    id: row.id,
    letter: String.fromCharCode(65 + row.position),
    title: OPERATOR_TITLES[patch.operator],
    target: nodeOf(base.workflow, patch.node).data.name,
    rationale,
    writtenBy,
    changes: diffWorkflows(base.workflow, applyPatch(base.workflow, patch)),
    awaitedUploads: awaitedUploads(patch),
    uploadNotice: uploadNotice(base.workflow, patch),
    step: fromJson(row.step),
    decision: fromJson(row.decision),
    tallies,
    review: standing.review,
    isLive: live.fixes.some((fix) => fix.candidateId === row.id),
    reviewBlocker: reviewBlocker(standing, live),
    promotionBlocker: promotionBlocker(standing, live),
  };
}
