import { required } from "@/lib/base/invariant";
import type { Person } from "@/lib/base/permissions";
import { letterOf } from "@/lib/base/wording";
import type { Decision, GateEvent } from "@/lib/engine/gate/evidence";
import type { SecondOpinion } from "@/lib/engine/gate/second-opinion/opinion";
import type { Candidate, Origin } from "@/lib/engine/propose/candidate";
import { contrarySentences } from "@/lib/engine/propose/contrary-sentences";
import { applyPatch, awaitedUploads, uploadNotice } from "@/lib/engine/workflow/apply-patch";
import { diffWorkflows, type FieldChange } from "@/lib/engine/workflow/diff";
import { nodeOf } from "@/lib/engine/workflow/graph";
import { OPERATOR_TITLES, type Patch, withWords, wordsOf } from "@/lib/engine/workflow/patch";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { repairLinks } from "@/lib/features/repair/repair-links";
import { withAttachedNames } from "@/lib/features/shared/attached-names";
import type { Queries } from "@/lib/store/database";
import type { Candidate as CandidateRow } from "@/lib/store/generated/client";
import { isConnected } from "@/lib/store/queries/agents";
import type { AlsoMended } from "@/lib/store/queries/also-mended";
import { alsoMendedBy } from "@/lib/store/queries/also-mended";
import { findStanding, type Standing } from "@/lib/store/queries/candidates";
import type { Changes } from "@/lib/store/queries/changes-since";
import { agentsOf } from "@/lib/store/queries/subjects";
import type { Version } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import { promotionBlocker, reviewBlocker } from "./blockers";

/** Tries so far, by case. Inconclusive ones are counted apart, as `errors`. */
export type Tallies = Record<string, { passes: number; tries: number; errors: number }>;

/** A column of the replay matrix: a patch, or a person's edit. */
export type ReplayedView = {
  id: string;
  letter: string;
  title: string;
  changes: FieldChange[];
  /** Sentences that stay in the prompt, and work against the patch. */
  contrary?: string[];
  step: Pick<Extract<GateEvent, { type: "step" }>, "step" | "done" | "total"> | null;
  decision: Decision | null;
  opinion: SecondOpinion | null;
  tallies: Tallies;
};

type OriginView = Origin & { link: string | null; promoted: boolean; sameFailure: boolean };

export type CandidateView = ReplayedView &
  Pick<Candidate, "patch" | "rationale" | "writtenBy" | "editedBy"> & {
    replacedBy: string | null;
    /** The words that a person can edit, and where they stand in the `after` of one of the changes. */
    words: { text: string; change: number; start: number };
    agentId: string;
    repairId: string;
    target: string;
    origin: OriginView | null;
    awaitedUploads: string[];
    uploadNotice: string | null;
    review: Standing["review"];
    isLive: boolean;
    rolledBackIn: number | null;
    undoneIn: number | null;
    /** The other failures that promoting it resolves, or has resolved. */
    alsoMends: AlsoMended[];
    reviewBlocker: string | null;
    promotionBlocker: string | null;
  };

export function resultsOf(row: CandidateRow, tallies: Tallies): Omit<ReplayedView, "title" | "changes"> {
  const { id, position, step, decision, opinion } = row;
  const letter = letterOf(position);
  return {
    id,
    letter,
    tallies,
    step: stored("gateStep", step),
    decision: stored("decision", decision),
    opinion: stored("opinion", opinion),
  };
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

/** The same words may stand elsewhere in the prompt, so a marker shows which are the patch's. */
function wordsIn(workflow: Workflow, patch: Patch, changes: FieldChange[]): CandidateView["words"] {
  const marker = "\0";
  const changed = diffWorkflows(workflow, applyPatch(workflow, withWords(patch, marker)));
  const marked = required(
    changed.find(({ after }) => after.includes(marker)),
    "the patch's field",
  );
  const change = changes.findIndex(({ id, field }) => id === marked.id && field === marked.field);
  return { text: wordsOf(patch), change, start: marked.after.indexOf(marker) };
}

export type Setting = { base: Version; live: Version; changedSince: Changes; tallies: Tallies };

export async function candidateView(
  db: Queries,
  row: CandidateRow,
  { base, live, changedSince, tallies }: Setting,
): Promise<CandidateView> {
  const { patch, rationale, writtenBy, editedBy, origin } = stored("candidate", row.body);
  const standing = required(await findStanding(db, row.id, changedSince), "the candidate");
  const patched = applyPatch(base.workflow, patch);
  const changes = diffWorkflows(base.workflow, patched);
  const held = live.fixes.filter((fix) => fix.candidateId === row.id);
  return {
    ...resultsOf(row, tallies),
    title: OPERATOR_TITLES[patch.operator],
    agentId: standing.agentId,
    repairId: standing.repairId,
    target: nodeOf(base.workflow, patch.node).data.name,
    patch,
    rationale,
    writtenBy,
    editedBy,
    replacedBy: standing.replacedBy,
    words: wordsIn(base.workflow, patch, changes),
    origin: origin ? await originView(db, origin, standing.failureId) : null,
    changes: await withAttachedNames(db, base, standing.repairId, changes),
    contrary: contrarySentences(patched, patch),
    awaitedUploads: awaitedUploads(patch),
    // The promotion of a connected agent uploads the file itself.
    uploadNotice: (await isConnected(db, standing.agentId)) ? null : uploadNotice(base.workflow, patch),

    review: standing.review,
    rolledBackIn: standing.rolledBackIn,
    undoneIn: standing.undoneIn,
    alsoMends: await alsoMendedBy(db, row.id, held),
    isLive: held.length > 0,
    reviewBlocker: reviewBlocker(standing, live),
    promotionBlocker: promotionBlocker(standing, live),
  };
}

/** A recalled patch may come from another client's agent, of which this person is told nothing. */
export async function withVisibleOrigin(db: Queries, candidate: CandidateView, person: Person): Promise<CandidateView> {
  const { origin } = candidate;
  if (!origin || person.client === null) return candidate;
  if ((await db.agent.count({ where: { id: origin.agentId, ...agentsOf(person) } })) > 0) return candidate;
  return { ...candidate, origin: { ...origin, agentId: "", agentName: "another agent", repairId: "", link: null } };
}
