import type { Decision, GateEvent } from "@/lib/gate/evidence";
import type { SecondOpinion } from "@/lib/gate/second-opinion/opinion";
import { required } from "@/lib/input/invariant";
import type { Candidate, Origin } from "@/lib/propose/candidate";
import { promotionBlocker, reviewBlocker } from "@/lib/review/blockers";
import { applyPatch, awaitedUploads, uploadNotice } from "@/lib/workflow/apply-patch";
import { diffWorkflows, type FieldChange } from "@/lib/workflow/diff";
import { nodeOf } from "@/lib/workflow/graph";
import { OPERATOR_TITLES } from "@/lib/workflow/patch";
import { findStanding, type Standing } from "../candidates";
import type { Queries } from "../database";
import type { Candidate as CandidateRow } from "../generated/client";
import { fromJson } from "../json";
import type { Version } from "../versions";
import { repairLinks } from "./repair-links";

/** Tries so far, by case. Inconclusive ones are counted apart, as `errors`. */
export type Tallies = Record<string, { passes: number; tries: number; errors: number }>;

/** A column of the replay matrix: a patch, or a person's edit. */
export type ReplayedView = {
  id: string;
  letter: string;
  title: string;
  changes: FieldChange[];
  step: Pick<Extract<GateEvent, { type: "step" }>, "step" | "done" | "total"> | null;
  decision: Decision | null;
  opinion: SecondOpinion | null;
  tallies: Tallies;
};

type OriginView = Origin & { link: string | null; promoted: boolean; sameFailure: boolean };

export type CandidateView = ReplayedView &
  Pick<Candidate, "rationale" | "writtenBy"> & {
    target: string;
    origin: OriginView | null;
    awaitedUploads: string[];
    uploadNotice: string | null;
    review: Standing["review"];
    isLive: boolean;
    reviewBlocker: string | null;
    promotionBlocker: string | null;
  };

export function resultsOf(row: CandidateRow, tallies: Tallies): Omit<ReplayedView, "title" | "changes"> {
  const { id, position, step, decision, opinion } = row;
  const letter = String.fromCharCode(65 + position);
  return { id, letter, tallies, step: fromJson(step), decision: fromJson(decision), opinion: fromJson(opinion) };
}

async function originView(db: Queries, origin: Origin, failureId: string): Promise<OriginView> {
  const { repairId, ruleId } = origin;
  return {
    ...origin,
    link: (await repairLinks(db, [repairId]))[repairId] ?? null,
    promoted: (await db.fix.count({ where: { repairId, ruleId, decision: "promoted" } })) > 0,
    sameFailure: (await db.repair.count({ where: { id: repairId, failureId } })) > 0,
  };
}

export type Setting = { base: Version; live: Version; tallies: Tallies };

export async function candidateView(
  db: Queries,
  row: CandidateRow,
  { base, live, tallies }: Setting,
): Promise<CandidateView> {
  const { patch, rationale, writtenBy, origin } = fromJson<Candidate>(row.body);
  const standing = required(await findStanding(db, row.id), "the candidate");
  return {
    ...resultsOf(row, tallies),
    title: OPERATOR_TITLES[patch.operator],
    target: nodeOf(base.workflow, patch.node).data.name,
    rationale,
    writtenBy,
    origin: origin ? await originView(db, origin, standing.failureId) : null,
    changes: diffWorkflows(base.workflow, applyPatch(base.workflow, patch)),
    awaitedUploads: awaitedUploads(patch),
    uploadNotice: uploadNotice(base.workflow, patch),

    review: standing.review,
    isLive: live.fixes.some((fix) => fix.candidateId === row.id),
    reviewBlocker: reviewBlocker(standing, live),
    promotionBlocker: promotionBlocker(standing, live),
  };
}
