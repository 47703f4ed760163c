import { groupedBy } from "@/lib/base/grouped-by";
import type { Queries } from "@/lib/store/database";
import type { Judgement, Prisma } from "@/lib/store/generated/client";
import { ACTIVE } from "@/lib/store/queue/jobs";
import { reviewInForce } from "./candidates";
import { changesSinceEach, staleReason } from "./changes-since";

export type RepairStage = "outdated" | "approved" | "needs_review" | "no_fix" | "inconclusive";

/** A repair that has ended, on content that is still live. */
export type EndedRepair = { id: string; failureId: string; agentId: string; createdAt: Date; hash: string };

/** A patch that a person may approve. */
const SURVIVOR = {
  OR: [{ outcome: "survived" }, { harmless: true }],
  replacedBy: null,
} satisfies Prisma.CandidateWhereInput;

/** A failure stands where the latest of these left it: three more that bring no survivor hide no earlier one. */
export const COUNTING_REPAIR = {
  OR: [{ hint: null }, { job: ACTIVE }, { generations: { some: { candidates: { some: SURVIVOR } } } }],
} satisfies Prisma.RepairWhereInput;

type Survivor = { id: string; patchHash: string };
type JudgementOf = (repair: EndedRepair, survivor: Survivor) => Judgement | undefined;

/** What `findStanding` says of one candidate, for many: a person's word, unless a later replay rejected the patch. */
async function judgementsOf(db: Queries, repairs: EndedRepair[], survivors: Survivor[]): Promise<JudgementOf> {
  const patches = await db.candidate.findMany({
    where: {
      patchHash: { in: [...new Set(survivors.map(({ patchHash }) => patchHash))] },
      OR: [
        {
          reviews: { some: {} },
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
      reviews: { select: { candidateId: true, number: true, judgement: true } },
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
    const reviews = same.flatMap(({ generation, reviews }) =>
      generation.repair.failureId === failureId ? reviews : [],
    );
    return failedSince
      ? "rejected"
      : reviewInForce(
          reviews.sort((a, b) => b.number - a.number),
          id,
        )?.judgement;
  };
}

/** Where each repair stands, by its id. */
export async function repairStages(db: Queries, repairs: EndedRepair[]): Promise<Map<string, RepairStage>> {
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
  const last = new Map(
    generations.sort((a, b) => a.number - b.number).map((generation) => [generation.repairId, generation]),
  );
  const judgementOf = await judgementsOf(
    db,
    repairs,
    [...last.values()].flatMap(({ candidates }) => candidates),
  );

  function stageOf(repair: EndedRepair): RepairStage {
    const changed = changes.get(repair.id);
    if (!changed || staleReason(changed)) return "outdated";
    const generation = last.get(repair.id);
    const judgements = generation?.candidates.map((survivor) => judgementOf(repair, survivor)) ?? [];
    if (judgements.includes("approved")) return "approved";
    if (judgements.includes(undefined)) return "needs_review";
    return judgements.length > 0 || generation?.outcome === "no_fix" ? "no_fix" : "inconclusive";
  }

  return new Map(repairs.map((repair) => [repair.id, stageOf(repair)]));
}
