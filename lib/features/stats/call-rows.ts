import { NEWEST_FIRST, onPage } from "@/lib/features/calls/calls-view";
import type { Queries } from "@/lib/store/database";
import type { Call, CallStatus, Prisma } from "@/lib/store/generated/client";
import { RATED, realCalls } from "@/lib/store/queries/call-counts";
import { CSV_BATCH, columns, type Listing, type Row } from "./listing";
import type { Filter } from "./rows-query";
import { idsIn, type Scope } from "./scope";

const VERDICTS: Record<NonNullable<Filter["verdict"]>, { title: string; statuses: CallStatus[] }> = {
  wrong: { title: "Real calls with a wrong answer", statuses: ["wrong"] },
  checked: { title: "Real calls that were checked", statuses: RATED },
  inconclusive: { title: "Real calls that could not be checked", statuses: ["inconclusive"] },
};

const LABELS: Record<CallStatus, string> = {
  wrong: "Wrong answer",
  correct: "Correct",
  partly_checked: "Partly checked",
  inconclusive: "Could not be checked",
  nothing_to_check: "Nothing to check",
  pending: "Not checked yet",
};

const select = { id: true, agentId: true, name: true, opening: true, status: true, startedAt: true } as const;

export const CALL_COLUMNS = columns({
  "The caller opened with": "text",
  Agent: "text",
  Call: "text",
  Verdict: "text",
  Started: "time",
});

function rowOf(scope: Scope, { id, agentId, name, opening, status, startedAt }: Pick<Call, keyof typeof select>): Row {
  return {
    id: String(id),
    href: `/agents/${agentId}/calls?call=${id}`,
    cells: [opening, scope.names.get(agentId) ?? null, name, LABELS[status], startedAt.toISOString()],
  };
}

export async function callRowsOf(db: Queries, scope: Scope, where: Prisma.CallWhereInput): Promise<Row[]> {
  return (await db.call.findMany({ where, orderBy: NEWEST_FIRST, select })).map((call) => rowOf(scope, call));
}

export function callListing(db: Queries, scope: Scope, { verdict = "checked" }: Filter): Listing {
  const { title, statuses } = VERDICTS[verdict];
  const where = realCalls(idsIn(scope), statuses, scope.period);
  /** In the index's own order, so that no batch sorts or skips those before it. */
  async function* batchesOf(agentId: string, status: CallStatus): AsyncGenerator<Row[]> {
    for (let after = { id: 0, startedAt: scope.period.start }; ; ) {
      const later = { OR: [{ startedAt: { gt: after.startedAt } }, { id: { gt: after.id } }] };
      const calls = await db.call.findMany({
        select,
        where: { ...realCalls([agentId], [status], { start: after.startedAt, end: scope.period.end }), ...later },
        orderBy: [{ startedAt: "asc" }, { id: "asc" }],
        take: CSV_BATCH,
      });
      const last = calls.at(-1);
      if (!last) return;
      yield calls.map((call) => rowOf(scope, call));
      after = last;
    }
  }
  return {
    title,
    columns: CALL_COLUMNS,
    total: () => db.call.count({ where }),
    page: async (window) => callRowsOf(db, scope, await onPage(db, where, window)),
    async *batches() {
      for (const agentId of idsIn(scope)) for (const status of statuses) yield* batchesOf(agentId, status);
    },
  };
}
