import { DAY_MS } from "@/lib/base/durations";
import type { Queries } from "@/lib/store/database";
import type { CallStatus, Prisma } from "@/lib/store/generated/client";

/** The calls that every wrong-answer rate is out of. Without those that are partly checked, it would be far too high. */
export const RATED: CallStatus[] = ["wrong", "correct", "partly_checked"];

/** Real calls by verdict. The wrong-answer rate is `wrong` out of `checked`. */
export type CheckedCounts = { wrong: number; checked: number; inconclusive: number };

/** From `start` up to, but not including, `end`. */
export type Span = { start: Date; end: Date };

/** Names every column of one index, so that a count reads no row. */
export function realCalls(agentIds: string[], statuses: CallStatus[], { start, end }: Span): Prisma.CallWhereInput {
  return { simulated: false, status: { in: statuses }, agentId: { in: agentIds }, startedAt: { gte: start, lt: end } };
}

export async function countChecked(db: Queries, agentIds: string[], span: Span): Promise<CheckedCounts> {
  const groups = await db.call.groupBy({
    by: ["status"],
    where: realCalls(agentIds, [...RATED, "inconclusive"], span),
    _count: { status: true },
  });
  const of = (wanted: string): number => groups.find(({ status }) => status === wanted)?._count.status ?? 0;
  const checked = RATED.reduce((sum, status) => sum + of(status), 0);
  return { wrong: of("wrong"), checked, inconclusive: of("inconclusive") };
}

const TREND_DAYS = 14;

/** Days since 1970, in UTC. */
export const dayOf = (time: Date): number => Math.floor(Number(time) / DAY_MS);

/** The days that a sparkline covers, ending with today. */
export function trendDays(): number[] {
  const first = dayOf(new Date()) - TREND_DAYS + 1;
  return Array.from({ length: TREND_DAYS }, (_, index) => first + index);
}
