import type { Queries } from "./database";

/** Real calls by verdict. The wrong-answer rate is `wrong` out of `wrong + correct`. */
export type CheckedCounts = { wrong: number; correct: number; inconclusive: number };

/** From `start` up to, but not including, `end`. */
export type Span = { start: Date; end: Date };

export const CHECKED = ["wrong", "correct", "inconclusive"] as const;

/** Reads one index and no row, so it costs only as much as the calls in the span. */
export async function countChecked(db: Queries, agentIds: string[], { start, end }: Span): Promise<CheckedCounts> {
  const groups = await db.call.groupBy({
    by: ["status"],
    where: {
      simulated: false,
      status: { in: [...CHECKED] },
      agentId: { in: agentIds },
      startedAt: { gte: start, lt: end },
    },
    _count: { status: true },
  });
  const of = (wanted: string): number => groups.find(({ status }) => status === wanted)?._count.status ?? 0;
  return { wrong: of("wrong"), correct: of("correct"), inconclusive: of("inconclusive") };
}
