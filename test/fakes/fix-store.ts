import type { FixCount, FixFilter, FixRow, FixStore, FixTally, VectorRow } from "@/lib/engine/memory/fix-store";

function matcher(where: FixFilter): (row: FixRow) => boolean {
  const tests = Object.entries(where).map(([field, wanted]) => {
    const of = (row: FixRow): unknown => row[field as keyof FixRow];
    if (typeof wanted !== "object") return (row: FixRow) => of(row) === wanted;
    if ("not" in wanted) return (row: FixRow) => of(row) !== wanted.not;
    if ("notIn" in wanted) return (row: FixRow) => !(wanted.notIn as unknown[]).includes(of(row));
    const among = new Set<unknown>(wanted.in);
    return (row: FixRow) => among.has(of(row));
  });
  return (row) => tests.every((test) => test(row));
}

/** The memory's tables in this process. A query that names no ids scans all rows. */
export function fakeFixStore(): FixStore {
  const fixes = new Map<string, FixRow>();
  const vectors = new Map<string, VectorRow>();
  const retired = new Set<string>();
  const matching = (where: FixFilter, limit = Number.POSITIVE_INFINITY): FixRow[] => {
    const [found, matches] = [[] as FixRow[], matcher(where)];
    const ids = typeof where.id === "object" && "in" in where.id ? where.id.in : undefined;
    for (const row of ids?.flatMap((id) => fixes.get(id) ?? []) ?? fixes.values())
      if (matches(row) && found.push(row) >= limit) break;
    return found;
  };
  return {
    async upsertFix(row, changes) {
      const present = fixes.get(row.id);
      fixes.set(row.id, present ? { ...present, ...changes } : { ...row });
    },
    async updateFixes(where, changes) {
      for (const row of matching(where)) fixes.set(row.id, { ...row, ...changes });
    },
    findFixes: async (where, limit) => matching(where, limit),
    async countFixes(where) {
      const byRule = new Map<string, FixCount[]>();
      for (const { shape, ruleId, replay, decision, reason } of matching(where)) {
        const counts = byRule.get(ruleId) ?? [];
        const same = counts.find(
          (each) =>
            each.shape === shape && each.replay === replay && each.decision === decision && each.reason === reason,
        );
        if (same) same.count += 1;
        else counts.push({ shape, ruleId, replay, decision, reason, count: 1 });
        byRule.set(ruleId, counts);
      }
      return [...byRule.values()].flat();
    },
    async tallyFixes(by, where) {
      const [tallies, matches] = [new Map<string, FixTally<keyof FixRow>>(), matcher(where)];
      for (const [position, row] of [...fixes.values()].entries()) {
        if (!matches(row)) continue;
        const key = JSON.stringify(by.map((field) => row[field]));
        const { count = 0, first = position } = tallies.get(key) ?? {};
        tallies.set(key, { ...row, count: count + 1, first, last: position });
      }
      return [...tallies.values()];
    },
    fixesAt: async () => new Map([...fixes.values()].entries()),
    saveVector: async (row) => void vectors.set(row.shape, row),
    findVectors: async ({ family }) => [...vectors.values()].filter((row) => !family || row.family === family),
    setRetired: async (ruleId, isRetired) => void (isRetired ? retired.add(ruleId) : retired.delete(ruleId)),
    retiredRuleIds: async () => [...retired],
  };
}
