import type { FixCount, FixFilter, FixRow, FixStore } from "@/lib/memory/fix-store";
import type { Queries } from "./database";
import type { Prisma } from "./generated/client";

// The two differ only in `{ in }` on a boolean, which nothing asks for.
const whereOf = (filter: FixFilter): Prisma.FixWhereInput => filter as Prisma.FixWhereInput;

/** The memory's tables. Only the memory writes their text columns, so these hold its unions. */
export function fixStore(db: Queries): FixStore {
  return {
    async upsertFix(row, changes) {
      await db.fix.upsert({ where: { id: row.id }, create: row, update: changes });
    },
    async updateFixes(where, changes) {
      await db.fix.updateMany({ where: whereOf(where), data: changes });
    },
    async findFixes(where, take) {
      return (await db.fix.findMany({
        where: whereOf(where),
        take,
        orderBy: { seq: "asc" },
        omit: { seq: true },
      })) as FixRow[];
    },
    async countFixes(where) {
      const groups = await db.fix.groupBy({
        by: ["shape", "ruleId", "replay", "decision", "reason"],
        where: whereOf(where),
        _count: true,
      });
      return groups.map(({ _count, ...group }) => ({ ...group, count: _count }) as FixCount);
    },
    async saveVector(row) {
      await db.shapeVector.upsert({ where: { shape: row.shape }, create: row, update: row });
    },
    findVectors: (where) => db.shapeVector.findMany({ where }),
    async setRetired(ruleId, retired) {
      if (retired) await db.retiredRule.upsert({ where: { ruleId }, create: { ruleId }, update: {} });
      else await db.retiredRule.deleteMany({ where: { ruleId } });
    },
    retiredRuleIds: async () => (await db.retiredRule.findMany()).map(({ ruleId }) => ruleId),
  };
}

export async function forgetAgent(db: Queries, agentId: string): Promise<void> {
  await db.fix.deleteMany({ where: { agentId } });
}
