import { z } from "zod";
import { type Match, matchIn, searchTermsOf } from "@/lib/engine/calls/search-words";
import { number } from "@/lib/features/shared/view";
import type { Queries } from "@/lib/store/database";
import type { CallStatus, Prisma } from "@/lib/store/generated/client";
import { stored } from "@/lib/store/stored/stored";
import { type CallRow, callRows, NEWEST_FIRST } from "./calls-view";

/** One request looks through no more than this, so that it takes as long at a million calls as at ten thousand. */
const CALLS_AT_ONCE = 8_000;
const MOST_FOUND = 25;

type Place = { id: number; startedAt: Date };

/** `next` is where to go on, and null once the oldest call was looked at. */
export type FoundCalls = {
  rows: (CallRow & { match: Match | null })[];
  next: { beforeId: number; before: string } | null;
};

export const SEARCH_PARAMS = { search: z.string(), before: z.coerce.date().optional(), beforeId: number.optional() };

type Asked = {
  agentId: string | { in: string[] };
  status?: CallStatus;
  search: string;
  before?: Date;
  beforeId?: number;
};

const olderThan = ({ id, startedAt }: Place): Prisma.CallWhereInput => ({
  startedAt: { lte: startedAt },
  OR: [{ startedAt: { lt: startedAt } }, { id: { lt: id } }],
});

const backTo = ({ id, startedAt }: Place): Prisma.CallWhereInput => ({
  startedAt: { gte: startedAt },
  OR: [{ startedAt: { gt: startedAt } }, { id: { gte: id } }],
});

/** The newest calls that hold every word. */
export async function callSearchView(db: Queries, asked: Asked, atOnce = CALLS_AT_ONCE): Promise<FoundCalls> {
  const { agentId, status, search, before, beforeId = 0 } = asked;
  const terms = searchTermsOf(search);
  if (terms.length === 0) return { rows: [], next: null };
  const left = { agentId, status, ...(before && olderThan({ id: beforeId, startedAt: before })) };
  const edge = await db.call.findFirst({
    where: left,
    orderBy: NEWEST_FIRST,
    skip: atOnce - 1,
    select: { id: true, startedAt: true },
  });
  const transcript = { AND: terms.map((term) => ({ words: { contains: term } })) };
  const found = await callRows(db, { where: { AND: [left, edge ? backTo(edge) : {}], transcript }, take: MOST_FOUND });
  const bodies = await db.transcript.findMany({ where: { callId: { in: found.map(({ id }) => id) } } });
  const matches = new Map(bodies.map(({ callId, body }) => [callId, matchIn(stored("call", body), terms)]));
  const rows = found.map((row) => ({ ...row, match: matches.get(row.id) ?? null }));
  const last = rows[MOST_FOUND - 1] ?? edge;
  return { rows, next: last && { beforeId: last.id, before: new Date(last.startedAt).toISOString() } };
}
