import type { SavedSamples, Try } from "@/lib/gate/evidence";
import type { Queries } from "./database";
import type { Prisma, Repair } from "./generated/client";
import { fromJson } from "./json";

export function createRepair(db: Queries, data: Prisma.RepairUncheckedCreateInput): Promise<Repair> {
  return db.repair.create({ data });
}

export function repairById(db: Queries, id: string): Promise<Repair> {
  return db.repair.findUniqueOrThrow({ where: { id } });
}

export async function describeRepair(
  db: Queries,
  id: string,
  data: Pick<Repair, "model" | "callsLeftOut">,
): Promise<void> {
  await db.repair.update({ where: { id }, data });
}

/** The tries that this repair has paid for. An inconclusive one is worth another request. */
export function savedSamples(db: Queries, repairId: string): SavedSamples {
  return {
    async find(key: string): Promise<Try | undefined> {
      const row = await db.replay.findFirst({ where: { repairId, key, result: { not: "inconclusive" } } });
      return row ? fromJson<Try>(row.body) : undefined;
    },
  };
}
