import type { SavedSamples, Try } from "@/lib/engine/gate/evidence";
import type { SecondOpinion } from "@/lib/engine/gate/second-opinion/opinion";
import type { Candidate } from "@/lib/engine/propose/candidate";
import type { Patch } from "@/lib/engine/workflow/patch";
import type { Queries, Transaction } from "@/lib/store/database";
import type { Candidate as CandidateRow, Job, Prisma, Repair } from "@/lib/store/generated/client";
import { hashOf } from "@/lib/store/hash";
import { queuedAgain, send } from "@/lib/store/queue/jobs";
import { stored } from "@/lib/store/stored/stored";

export function createRepair(db: Queries, data: Prisma.RepairUncheckedCreateInput): Promise<Repair> {
  return db.repair.create({ data });
}

export function findRepair(db: Queries, id: string): Promise<(Repair & { job: Job | null }) | null> {
  return db.repair.findUnique({ where: { id }, include: { job: true } });
}

export function repairById(db: Queries, id: string): Promise<Repair> {
  return db.repair.findUniqueOrThrow({ where: { id } });
}

export async function describeRepair(
  db: Queries,
  id: string,
  data: Partial<Pick<Repair, "model" | "grouped" | "accepted" | "callsLeftOut" | "documentNames">>,
): Promise<void> {
  await db.repair.update({ where: { id }, data });
}

/** The tries that this repair has paid for. An inconclusive one is worth another request. */
export function savedSamples(db: Queries, repairId: string): SavedSamples {
  return {
    async find(key: string): Promise<Try | undefined> {
      const row = await db.replay.findFirst({ where: { repairId, key, result: { not: "inconclusive" } } });
      return row ? stored("try", row.body) : undefined;
    },
  };
}

type Round = { repairId: string; number: number };

export function candidateRow(candidate: Candidate, position: number): Prisma.CandidateCreateWithoutGenerationInput {
  const { patch, editedBy, fromMemory } = candidate;
  return {
    position,
    editedBy,
    fromMemory,
    operator: patch.operator,
    body: JSON.stringify(candidate),
    patchHash: hashOf(patch),
  };
}

/** The last generation that got as far as having candidates. */
export function lastWritten(db: Queries, repairId: string): Promise<(Round & { candidates: CandidateRow[] }) | null> {
  return db.generation.findFirst({
    where: { repairId, candidates: { some: {} } },
    orderBy: { number: "desc" },
    select: { repairId: true, number: true, candidates: { orderBy: { position: "asc" } } },
  });
}

/** The patches of the failure's other repairs. */
export async function offeredBefore(db: Queries, { id, failureId }: Repair): Promise<Patch[]> {
  const rows = await db.candidate.findMany({
    where: { generation: { repair: { failureId, id: { not: id } } } },
    select: { body: true },
    distinct: "patchHash",
    orderBy: { patchHash: "asc" },
  });
  return rows.map(({ body }) => stored("candidate", body).patch);
}

/** Names a generation's candidates by its id. An update that filters on the relation reads every candidate. */
export async function inRound(db: Queries, { repairId, number }: Round): Promise<{ generationId: string }> {
  const generation = await db.generation.findFirst({ where: { repairId, number }, select: { id: true } });
  return { generationId: generation?.id ?? "" };
}

/** A candidate on which the gate has reached no verdict. */
export const UNSETTLED = {
  harmless: false,
  OR: [{ outcome: null }, { outcome: "inconclusive" }],
} satisfies Prisma.CandidateWhereInput;

/** The tries stay, and so do people's decisions. `only` narrows the candidates whose results go. */
export async function clearResults(
  db: Queries,
  { repairId, number }: Round,
  only?: Prisma.CandidateWhereInput,
): Promise<void> {
  const generation = { repairId, number };
  const undecided = { step: null, outcome: null, decision: null, harmless: false, opinion: null };
  await db.candidate.updateMany({ where: { ...(await inRound(db, generation)), ...only }, data: undecided });
  await db.generation.updateMany({ where: generation, data: { outcome: null, reason: null, recommended: null } });
}

export async function saveOpinion(
  db: Queries,
  generation: Round,
  position: number,
  opinion: SecondOpinion,
): Promise<void> {
  const where = { ...(await inRound(db, generation)), position };
  await db.candidate.updateMany({ where, data: { opinion: JSON.stringify(opinion) } });
}

/** Queues a repair's job again. It is the same job, so its spend still counts towards its limit. */
export async function requeue(db: Transaction, repair: Repair, agentId: string, thorough: boolean): Promise<void> {
  const { id, failureId } = repair;
  const job = { ...queuedAgain(), activeKey: `repair:${failureId ?? id}` };
  const create = { ...job, agentId, repairId: id, kind: "repair" as const };
  const data = { ...(thorough && { thorough, replaysOnly: true }), recorded: false, followUpAt: new Date() };
  await db.repair.update({ where: { id }, data });
  await send(db, await db.job.upsert({ where: { repairId: id }, create, update: job }));
}

/** Whether a model has given this repair any evidence. */
export async function hasTries(db: Queries, repairId: string): Promise<boolean> {
  const where = { repairId, result: { not: "inconclusive" } };
  return (await db.replay.findFirst({ where, select: { id: true } })) !== null;
}

/** For a repair that goes on with another model, after the old one gave nothing but errors. */
export async function dropErrors(db: Queries, repairId: string): Promise<void> {
  await db.replay.deleteMany({ where: { repairId, result: "inconclusive" } });
}
