import type { Queries } from "@/lib/store/database";
import type { JobKind, Prisma } from "@/lib/store/generated/client";
import { CSV_BATCH, columns, type Listing, type Row } from "./listing";
import type { Filter } from "./rows-query";
import { idsIn, type Scope } from "./scope";

export type Work = NonNullable<Filter["work"]>;

const WORK: Record<Work, { title: string; kind: Prisma.JobWhereInput["kind"] }> = {
  repairs: { title: "Spend on repairs", kind: "repair" },
  checks: { title: "Spend on checking calls", kind: "check" },
  other: { title: "Spend on other work", kind: { notIn: ["repair", "check"] } },
};

const JOBS: Partial<Record<JobKind, string>> = {
  check: "Checking calls",
  probe: "Probing the agent",
  same_shape: "Looking for a known failure",
  suggest: "Reading the prompts for rules",
  edit: "Replaying an edited workflow",
  ask: "Asking side by side",
  test: "Running scenarios",
  briefs: "Writing briefs for scenarios",
};

function spentIn(scope: Scope, work?: Work): Prisma.SpendWhereInput {
  const { start, end } = scope.period;
  return { job: { agentId: { in: idsIn(scope) }, kind: work && WORK[work].kind, createdAt: { gte: start, lt: end } } };
}

export async function spendIn(
  db: Queries,
  scope: Scope,
  work?: Work,
): Promise<Record<"cost" | "requests" | "unpriced" | "jobs", number>> {
  const { _sum, _count } = await db.spend.aggregate({
    where: spentIn(scope, work),
    _sum: { cost: true, requests: true, unpricedRequests: true },
    _count: true,
  });
  return { cost: _sum.cost ?? 0, requests: _sum.requests ?? 0, unpriced: _sum.unpricedRequests ?? 0, jobs: _count };
}

export function spendListing(db: Queries, scope: Scope, { work }: Filter): Listing {
  const where = spentIn(scope, work);
  async function rowsOf(query: Pick<Prisma.SpendFindManyArgs, "where" | "orderBy" | "skip" | "take">): Promise<Row[]> {
    const repair = { select: { id: true, failure: { select: { id: true, title: true } } } };
    const job = { select: { kind: true, agentId: true, createdAt: true, repair } };
    return (await db.spend.findMany({ ...query, include: { job } })).flatMap(({ account, job, ...spend }) => {
      if (!job) return [];
      const failure = job.repair?.failure;
      const what = failure ? `Repair: ${failure.title}` : (JOBS[job.kind] ?? "Other work");
      const amounts = [spend.requests, spend.unpricedRequests, spend.cost];
      return {
        id: account,
        href: failure ? `/failures/${failure.id}?repair=${job.repair?.id}` : `/agents/${job.agentId}`,
        cells: [what, scope.names.get(job.agentId) ?? null, ...amounts, job.createdAt.toISOString()],
      };
    });
  }
  return {
    title: work ? WORK[work].title : "Spend",
    columns: columns({
      Work: "text",
      Agent: "text",
      Requests: "count",
      "Price unknown": "count",
      Cost: "dollars",
      Started: "time",
    }),
    total: () => db.spend.count({ where }),
    page: (window) => rowsOf({ where, orderBy: [{ cost: "desc" }, { account: "asc" }], ...window }),
    async *batches() {
      for (let after = ""; ; ) {
        const rows = await rowsOf({
          where: { ...where, account: { gt: after } },
          orderBy: { account: "asc" },
          take: CSV_BATCH,
        });
        const last = rows.at(-1);
        if (!last) return;
        yield rows;
        after = last.id;
      }
    },
  };
}
