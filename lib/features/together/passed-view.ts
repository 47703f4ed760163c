import { groupedBy } from "@/lib/base/grouped-by";
import { once } from "@/lib/base/once";
import { applyPatch } from "@/lib/engine/workflow/apply-patch";
import type { FieldChange } from "@/lib/engine/workflow/diff";
import { diffWorkflows } from "@/lib/engine/workflow/diff";
import { nodeName } from "@/lib/engine/workflow/graph";
import { additionOf, OPERATOR_TITLES, wordsOf } from "@/lib/engine/workflow/patch";
import { whyItNoLongerApplies } from "@/lib/features/release/still-applies";
import { patchPage } from "@/lib/features/repair/repair-links";
import { withAttachedNames } from "@/lib/features/shared/attached-names";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { ofRepairs } from "@/lib/store/queries/candidates";
import { INBOX_ORDER } from "@/lib/store/queries/failure-statuses";
import { OPEN_FAILURE } from "@/lib/store/queries/failures";
import type { PatchStage } from "@/lib/store/queries/repair-stages";
import { patchStages } from "@/lib/store/queries/repair-stages";
import type { Version } from "@/lib/store/queries/versions";
import { findVersion, versionById } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import { MOST_TOGETHER } from "./together-schemas";
/**
 * A patch that can be ticked. `changes` are what it would do to the live version, unless `blocker` says why it cannot.
 */
export type PassedPatch = {
  id: string;
  title: string;
  target: string;
  words: string;
  href: string;
  replayedOn: number;
  stage: PatchStage;
  recommended: boolean;
  changes: FieldChange[];
  blocker: string | null;
};

/** The agent's open failures that have such patches, in the inbox's order. `more` did not fit. */
export type PassedView = {
  live: number;
  failures: { id: string; title: string; patches: PassedPatch[] }[];
  more: number;
};

const REPAIR = {
  select: {
    failureId: true,
    createdAt: true,
    baseVersion: { select: { id: true, number: true } },
  },
};

const PASS = {
  id: true,
  body: true,
  position: true,
  patchHash: true,
  outcome: true,
  rejectedAt: true,
  replacedBy: { select: { id: true } },
  generation: { select: { recommended: true, repair: REPAIR } },
} satisfies Prisma.CandidateSelect;

type Pass = Prisma.CandidateGetPayload<{ select: typeof PASS }>;

/** The newest pass of each patch for these failures, unless a replay has rejected it since. */
async function newestPasses(db: Queries, failureIds: string[]): Promise<Pass[]> {
  const rows = await db.candidate.findMany({
    where: {
      ...(await ofRepairs(db, { failureId: { in: failureIds } })),
      OR: [{ outcome: "survived" }, { rejectedAt: { not: null } }],
    },
    orderBy: [{ generation: { repair: { createdAt: "desc" } } }, { position: "asc" }, { id: "asc" }],
    select: PASS,
  });
  const twins = groupedBy(rows, ({ patchHash, generation }) => `${generation.repair.failureId} ${patchHash}`);
  return [...twins.values()].flatMap((same) => {
    const pass = same.find(({ outcome }) => outcome === "survived");
    const isRejected = same.some(({ rejectedAt }) => Number(rejectedAt) > Number(pass?.generation.repair.createdAt));
    return pass && !pass.replacedBy && !isRejected ? pass : [];
  });
}

export async function passedView(db: Queries, { agentId }: { agentId: string }): Promise<PassedView | null> {
  const live = await findVersion(db, { agentId });
  if (!live) return null;
  const repairs = { some: { generations: { some: { candidates: { some: { outcome: "survived" as const } } } } } };
  const where = { ...OPEN_FAILURE, agentId, repairs };
  const open = await db.failure.findMany({ where, orderBy: INBOX_ORDER, select: { id: true, title: true } });
  const listed = open.slice(0, MOST_TOGETHER);
  const failureIds = listed.map(({ id }) => id);
  const passes = await newestPasses(db, failureIds);
  const stageOf = await patchStages(db, failureIds, passes);
  const bases = new Map<string, Promise<Version>>();

  const failures = listed.map((failure) => ({ ...failure, patches: [] as PassedPatch[] }));
  for (const pass of passes) {
    const { id, body, position, generation } = pass;
    const { baseVersion: base, failureId } = generation.repair;
    const stage = stageOf(failureId ?? "", pass);
    if (stage === "rejected" || live.fixes.some(({ candidateId }) => candidateId === id)) continue;
    const { patch } = stored("candidate", body);
    const { workflow } = await once(bases, base.id, () => versionById(db, base.id));
    const blocker = whyItNoLongerApplies(patch, workflow, live.workflow);
    const changes = blocker ? [] : diffWorkflows(live.workflow, applyPatch(live.workflow, patch));
    failures
      .find((failure) => failure.id === failureId)
      ?.patches.push({
        id,
        title: OPERATOR_TITLES[patch.operator],
        target: nodeName(workflow, patch.node),
        words: additionOf(patch) ?? wordsOf(patch),
        href: patchPage(id),
        replayedOn: base.number,
        stage,
        recommended: generation.recommended === position,
        changes,
        blocker,
      });
  }
  // In one go, since each look for the names takes several queries.
  const all = failures.flatMap(({ patches }) => patches);
  const named = await withAttachedNames(
    db,
    live,
    undefined,
    all.flatMap(({ changes }) => changes),
  );
  for (const patch of all) patch.changes = named.splice(0, patch.changes.length);
  return {
    live: live.number,
    failures: failures.filter(({ patches }) => patches.length > 0),
    more: open.length - listed.length,
  };
}
