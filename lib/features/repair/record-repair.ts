import { giveWay } from "@/lib/base/give-way";
import { assertNever, required } from "@/lib/base/invariant";
import type { RepairEvent } from "@/lib/engine/evolve/events";
import { inBatches } from "@/lib/store/batches";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { candidateRow, clearResults, inRound, UNSETTLED } from "@/lib/store/queries/repairs";
import { flawOf } from "./flaw";

export const LIVE_PATCH = "live";

/** `isCutOff` once an outage or a cap has stopped the run, whose want of a verdict then replaces no earlier one. */
type Recorded = RepairEvent & { isCutOff?: boolean };

type TryRow = {
  identity: Prisma.ReplayRepairIdGenerationPatchHashCaseIdKeyCompoundUniqueInput;
  update: Pick<Prisma.ReplayCreateManyInput, "result" | "body" | "slot" | "trace" | "reused">;
};

function rowOfTry(repairId: string, patchHash: string, event: Extract<RepairEvent, { type: "try" }>): TryRow {
  const { generation, caseId, key, slot, trace, reused } = event;
  return {
    identity: { repairId, generation, patchHash, caseId, key },
    update: { result: event.try.result, body: JSON.stringify(event.try), slot, trace: JSON.stringify(trace), reused },
  };
}

async function saveEvent(db: Queries, repairId: string, event: Recorded): Promise<unknown> {
  const generation = { repairId, number: event.generation };
  const where = { repairId_number: generation };
  const own = await inRound(db, generation);
  switch (event.type) {
    case "started":
      await db.generation.deleteMany({ where: { repairId, number: { gt: event.generation } } });
      await db.generation.upsert({ where, create: generation, update: {} });
      return clearResults(db, generation, UNSETTLED);
    case "proposed": {
      // A generation that runs again with the same patches keeps their rows, and so people's decisions on them.
      const create = event.candidates.map(candidateRow);
      const kept = await db.candidate.findMany({ where: own, orderBy: { position: "asc" } });
      if (String(kept.map(({ patchHash }) => patchHash)) === String(create.map(({ patchHash }) => patchHash))) return;
      await db.candidate.deleteMany({ where: own });
      return db.generation.update({
        where,
        data: { candidates: { create }, memoryNotice: event.memoryNotice?.message },
      });
    }
    case "cases":
      return db.generation.update({ where, data: { cases: JSON.stringify(event.cases) } });
    case "step": {
      const step = JSON.stringify({ step: event.step, done: event.done, total: event.total });
      return db.candidate.updateMany({ where: { ...own, position: event.candidate }, data: { step } });
    }
    case "try": {
      const position = event.candidate;
      const patchHash =
        position === null
          ? LIVE_PATCH
          : required(await db.candidate.findFirst({ where: { ...own, position } }), "the candidate").patchHash;
      const { identity, update } = rowOfTry(repairId, patchHash, event);
      return db.replay.upsert({
        where: { repairId_generation_patchHash_caseId_key: identity },
        create: { ...identity, ...update },
        update,
      });
    }
    case "decided": {
      const { decision } = event;
      const harmless = decision.unreproduced === "harmless";
      const { outcome } = decision;
      const rejectedAt = { rejected: new Date(), survived: null, inconclusive: harmless ? null : undefined }[outcome];
      const flaw = outcome === "rejected" ? flawOf(decision) : undefined;
      const data = {
        step: null,
        outcome,
        harmless,
        rejectedAt,
        flaw,
        decision: JSON.stringify(decision),
        opinion: null,
      };
      const only = event.isCutOff && outcome === "inconclusive" && UNSETTLED;
      return db.candidate.updateMany({ where: { ...own, position: event.candidate, ...only }, data });
    }
    case "finished": {
      const { outcome, reason, recommended } = event;
      return db.generation.update({ where, data: { outcome, reason, recommended } });
    }
    default:
      return assertNever(event);
  }
}

/**
 * The `onEvent` that keeps a repair. Events are written in the order given, even when several arrive at once, and
 * none is written after one has failed. `requestsBefore` is what earlier runs of the same repair spent.
 */
export function recordRepair(db: Queries, repairId: string, requestsBefore = 0): (event: Recorded) => Promise<void> {
  let written = Promise.resolve();
  let requests = 0;
  return (event) => {
    written = written.then(async () => {
      await saveEvent(db, repairId, event);
      if (event.requests > requests) {
        requests = event.requests;
        await db.repair.update({ where: { id: repairId }, data: { requests: requestsBefore + requests } });
      }
      await giveWay();
    });
    return written;
  };
}

/** Keeps a repair that has already ended. Nobody follows its progress, so its tries are written in bulk. */
export async function recordEndedRepair(db: Queries, repairId: string, events: RepairEvent[]): Promise<void> {
  const record = recordRepair(db, repairId);
  const hashes: string[][] = [];
  const tries = new Map<string, Prisma.ReplayCreateManyInput>();
  for (const event of events) {
    if (event.type === "proposed")
      hashes[event.generation] = event.candidates.map((each, position) => candidateRow(each, position).patchHash);
    if (event.type === "try") {
      const patchHash = event.candidate === null ? LIVE_PATCH : hashes[event.generation]?.[event.candidate];
      const { identity, update } = rowOfTry(repairId, required(patchHash, "the patch"), event);
      tries.set(JSON.stringify(identity), { ...identity, ...update });
    } else if (event.type !== "step") await record(event);
  }
  for await (const data of inBatches(tries.values())) await db.replay.createMany({ data });
}
