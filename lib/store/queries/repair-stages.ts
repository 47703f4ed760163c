import { groupedBy } from "@/lib/base/grouped-by";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { recordOf } from "./candidates";
import { changesSinceEach, staleReason } from "./changes-since";

export type RepairStage = "outdated" | "approved" | "needs_review" | "rolled_back" | "no_fix" | "inconclusive";

/** A repair that has ended, on content that is still live. */
export type EndedRepair = { id: string; failureId: string; agentId: string; createdAt: Date; hash: string };

/** A patch that a person may approve. */
export const SURVIVOR = {
  OR: [{ outcome: "survived" }, { harmless: true }],
  replacedBy: null,
} satisfies Prisma.CandidateWhereInput;

/** The stages in which a repair has a patch to decide on, the furthest first. */
export const STANDING: RepairStage[] = ["approved", "needs_review", "rolled_back"];

type Survivor = { id: string; patchHash: string };
export type PatchStage = Extract<RepairStage, "approved" | "needs_review" | "rolled_back"> | "rejected";

/** What `findStanding` says of one candidate, for many: a person's word, unless a later replay rejected the patch. */
export async function patchStages(
  db: Queries,
  repairs: EndedRepair[],
  survivors: Survivor[],
): Promise<(repair: EndedRepair, survivor: Survivor) => PatchStage> {
  const patches = await db.candidate.findMany({
    where: {
      patchHash: { in: [...new Set(survivors.map(({ patchHash }) => patchHash))] },
      OR: [
        {
          OR: [{ reviews: { some: {} } }, { rolledBackIn: { not: null } }],
          generation: { repair: { failureId: { in: repairs.map(({ failureId }) => failureId) } } },
        },
        {
          generation: { repair: { baseVersion: { hash: { in: repairs.map(({ hash }) => hash) } } } },
          rejectedAt: { gt: new Date(Math.min(Date.now(), ...repairs.map(({ createdAt }) => Number(createdAt)))) },
        },
      ],
    },
    select: {
      patchHash: true,
      rejectedAt: true,
      rolledBackIn: true,
      rolledBackAt: true,
      reviews: { select: { candidateId: true, number: true, judgement: true, createdAt: true } },
      generation: {
        select: { repair: { select: { failureId: true, baseVersion: { select: { agentId: true, hash: true } } } } },
      },
    },
  });
  const byHash = groupedBy(patches, ({ patchHash }) => patchHash);
  return ({ failureId, agentId, createdAt, hash }, { id, patchHash }) => {
    const same = byHash.get(patchHash) ?? [];
    const failedSince = same.some(
      ({
        rejectedAt,
        generation: {
          repair: { baseVersion: base },
        },
      }) => rejectedAt !== null && rejectedAt > createdAt && base.agentId === agentId && base.hash === hash,
    );
    if (failedSince) return "rejected";
    const { review, rolledBackIn } = recordOf(
      same.filter(({ generation }) => generation.repair.failureId === failureId),
      id,
    );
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
    repairs,
    generations.flatMap(({ candidates }) => candidates),
  );
  function stageOf(repair: EndedRepair): Staged {
    const changed = changes.get(repair.id);
    if (!changed || staleReason(changed)) return { stage: "outdated" };
    const rounds = roundsOf.get(repair.id) ?? [];
    for (const stage of STANDING) {
      const round = rounds.find(({ candidates }) => candidates.some((each) => stageOfPatch(repair, each) === stage));
      if (round) return { stage, round: round.number };
    }
    const [last] = rounds;
    return { stage: last?.candidates.length || last?.outcome === "no_fix" ? "no_fix" : "inconclusive" };
  }
  return new Map(repairs.map((repair) => [repair.id, stageOf(repair)]));
}
