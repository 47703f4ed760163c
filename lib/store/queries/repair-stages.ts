import { groupedBy } from "@/lib/base/grouped-by";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { recordOf } from "./candidates";
import { changesSinceEach, staleReason } from "./changes-since";
import { selectAmong } from "./select-among";

export type RepairStage = "outdated" | "approved" | "needs_review" | "rolled_back" | "no_fix" | "inconclusive";

/** A repair that has ended, on content that is still live. */
type EndedRepair = { id: string; failureId: string };

/** A patch that a person may approve. */
export const SURVIVOR = {
  OR: [{ outcome: "survived" }, { harmless: true }],
  replacedBy: null,
} satisfies Prisma.CandidateWhereInput;

/** The stages in which a repair has a patch to decide on, the furthest first. */
export const STANDING: RepairStage[] = ["approved", "needs_review", "rolled_back"];

type Survivor = { id: string; patchHash: string };
export type PatchStage = Extract<RepairStage, "approved" | "needs_review" | "rolled_back"> | "rejected";

/** The ids of those whose patch a replay on the same content has rejected since their own repair began. */
async function failedSince(db: Queries, survivors: Survivor[]): Promise<Set<string>> {
  const rows = await selectAmong<{ id: string }>(
    db,
    survivors.map(({ id }) => id),
    (list) => `SELECT c.id FROM "Candidate" c
      JOIN "Generation" g ON g.id = c."generationId"
      JOIN "Repair" r ON r.id = g."repairId"
      JOIN "Version" v ON v.id = r."baseVersionId"
      WHERE c.id IN (${list}) AND EXISTS (
        SELECT 1 FROM "Candidate" c2
        JOIN "Generation" g2 ON g2.id = c2."generationId"
        JOIN "Repair" r2 ON r2.id = g2."repairId"
        JOIN "Version" v2 ON v2.id = r2."baseVersionId"
        WHERE c2."patchHash" = c."patchHash" AND c2."rejectedAt" > r."createdAt"
          AND v2."agentId" = v."agentId" AND v2.hash = v.hash)`,
  );
  return new Set(rows.map(({ id }) => id));
}

/** The patches of these failures that a person has reviewed or rolled back, by their failure and content. */
async function judgedPatches(db: Queries, failureIds: string[]): Promise<Map<string, Parameters<typeof recordOf>[0]>> {
  const found = await selectAmong<{ id: string; failureId: string }>(
    db,
    failureIds,
    (list) => `SELECT c.id, r."failureId" FROM "Repair" r
      JOIN "Generation" g ON g."repairId" = r.id
      JOIN "Candidate" c ON c."generationId" = g.id
      WHERE r."failureId" IN (${list})
        AND (c."rolledBackIn" IS NOT NULL OR EXISTS (SELECT 1 FROM "Review" WHERE "candidateId" = c.id))`,
  );
  const failureOf = new Map(found.map(({ id, failureId }) => [id, failureId]));
  const judged = await db.candidate.findMany({
    where: { id: { in: [...failureOf.keys()] } },
    select: {
      id: true,
      patchHash: true,
      rolledBackIn: true,
      rolledBackAt: true,
      reviews: { select: { candidateId: true, number: true, judgement: true, createdAt: true } },
    },
  });
  return groupedBy(judged, ({ id, patchHash }) => `${failureOf.get(id)} ${patchHash}`);
}

/** What `findStanding` says of one candidate, for many: a person's word, unless a later replay rejected the patch. */
export async function patchStages(
  db: Queries,
  failureIds: string[],
  survivors: Survivor[],
): Promise<(failureId: string, survivor: Survivor) => PatchStage> {
  const failed = await failedSince(db, survivors);
  const twins = await judgedPatches(db, failureIds);
  return (failureId, { id, patchHash }) => {
    if (failed.has(id)) return "rejected";
    const { review, rolledBackIn } = recordOf(twins.get(`${failureId} ${patchHash}`) ?? [], id);
    return review?.judgement ?? (rolledBackIn === null ? "needs_review" : "rolled_back");
  };
}

/** `round` is the one that holds the repair's best patch. */
export type Staged = { stage: RepairStage; round?: number };

/** Where each repair stands, by its id. */
export async function repairStages(db: Queries, repairs: EndedRepair[]): Promise<Map<string, Staged>> {
  if (repairs.length === 0) return new Map();
  const ids = repairs.map(({ id }) => id);
  const changes = await changesSinceEach(db, ids);
  const generations = await db.generation.findMany({
    where: { repairId: { in: ids } },
    select: {
      repairId: true,
      number: true,
      outcome: true,
      candidates: { where: SURVIVOR, select: { id: true, patchHash: true } },
    },
  });
  const roundsOf = groupedBy(
    generations.sort((a, b) => b.number - a.number),
    ({ repairId }) => repairId,
  );
  const stageOfPatch = await patchStages(
    db,
    repairs.map(({ failureId }) => failureId),
    generations.flatMap(({ candidates }) => candidates),
  );
  function stageOf(repair: EndedRepair): Staged {
    const changed = changes.get(repair.id);
    if (!changed || staleReason(changed)) return { stage: "outdated" };
    const rounds = roundsOf.get(repair.id) ?? [];
    for (const stage of STANDING) {
      const round = rounds.find(({ candidates }) =>
        candidates.some((each) => stageOfPatch(repair.failureId, each) === stage),
      );
      if (round) return { stage, round: round.number };
    }
    const [last] = rounds;
    return { stage: last?.candidates.length || last?.outcome === "no_fix" ? "no_fix" : "inconclusive" };
  }
  return new Map(repairs.map((repair) => [repair.id, stageOf(repair)]));
}
