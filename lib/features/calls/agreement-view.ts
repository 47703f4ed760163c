import type { Queries } from "@/lib/store/database";

export type Share = { agreed: number; reviewed: number };

/** Only turns that a person marked are counted: silence is not agreement. `undecided` ones had no verdict to agree with. */
export type Agreement = Record<"values" | "model", Record<"fail" | "pass", Share>> & { undecided: number };

export async function agreementOf(db: Queries, agentId: string): Promise<Agreement> {
  const groups = await db.correction.groupBy({
    by: ["judge", "judgeOutcome", "agreed"],
    // Every corrected call has the time, which lets an index pass over all the others.
    where: { call: { agentId, correctedAt: { not: null } }, outcome: { not: null } },
    _count: true,
  });
  const total = (some: typeof groups): number => some.reduce((sum, { _count }) => sum + _count, 0);
  function share(judge: string, outcome: string): Share {
    const own = groups.filter((group) => group.judge === judge && group.judgeOutcome === outcome);
    return { agreed: total(own.filter(({ agreed }) => agreed)), reviewed: total(own) };
  }
  return {
    values: { fail: share("values", "fail"), pass: share("values", "pass") },
    model: { fail: share("model", "fail"), pass: share("model", "pass") },
    undecided: total(groups.filter(({ judge }) => judge === null)),
  };
}
