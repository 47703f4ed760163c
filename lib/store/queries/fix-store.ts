import type { FixCount, FixFilter, FixRow, FixStore, FixTally } from "@/lib/engine/memory/fix-store";
import type { Queries } from "@/lib/store/database";
import type { Fix, Prisma } from "@/lib/store/generated/client";
import { stored } from "@/lib/store/stored/stored";

// The two differ only in `{ in }` on a boolean, which nothing asks for.
const whereOf = (filter: FixFilter): Prisma.FixWhereInput => filter as Prisma.FixWhereInput;

/** Only the memory writes the text columns, so these hold its unions. It reads the rule itself. */
function rowOf(row: Omit<Fix, "seq">): FixRow {
  stored("rememberedRule", row.rule);
  return row as FixRow;
}

/** The memory's tables. */
export function fixStore(db: Queries): FixStore {
  return {
    async upsertFix(row, changes) {
      await db.fix.upsert({ where: { id: row.id }, create: row, update: changes });
    },
    async updateFixes(where, changes) {
      await db.fix.updateMany({ where: whereOf(where), data: changes });
    },
    async findFixes(where, take) {
      return (
        await db.fix.findMany({
          where: whereOf(where),
          take,
          orderBy: { seq: "asc" },
          omit: { seq: true },
        })
      ).map(rowOf);
    },
    async countFixes(where) {
      const groups = await db.fix.groupBy({
        by: ["shape", "ruleId", "replay", "decision", "reason"],
        where: whereOf(where),
        _count: true,
      });
      return groups.map(({ _count, ...group }) => ({ ...group, count: _count }) as FixCount);
    },
    async tallyFixes<Field extends keyof FixRow>(by: Field[], where: FixFilter) {
      const groups = await db.fix.groupBy({
        by: by as (keyof FixRow)[],
        where: whereOf(where),
        _count: true,
        _min: { seq: true },
        _max: { seq: true },
      });
      return groups.map(
        ({ _count, _min, _max, ...group }) =>
          ({ ...group, count: _count, first: _min.seq, last: _max.seq }) as FixTally<keyof FixRow>,
      );
    },
    async fixesAt(positions) {
      const rows = await db.fix.findMany({ where: { seq: { in: positions } } });
      return new Map(rows.map(({ seq, ...row }) => [seq, rowOf(row)]));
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
