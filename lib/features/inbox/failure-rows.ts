import type { FailureType } from "@/lib/engine/check/verdict";
import type { Queries } from "@/lib/store/database";
import type { DismissReason, Failure, Prisma } from "@/lib/store/generated/client";
import { trendDays } from "@/lib/store/queries/call-counts";
import { type FailureStatus, failureStates, INBOX_ORDER } from "@/lib/store/queries/failure-statuses";
import type { FailureExample } from "@/lib/store/queries/file-failures";
import { stored } from "@/lib/store/stored/stored";

export type FailureRow = {
  id: string;
  agentId: string;
  agentName: string;
  title: string;
  failureType: FailureType;
  example: FailureExample;
  callCount: number;
  /** Those among them that no real caller made. */
  simulatedCalls: number;
  /** Real calls on each of the last days. */
  trend: number[];
  firstSeen: string;
  lastSeen: string;
  status: FailureStatus;
  resolvedIn: number | null;
  /** For a regression, the page of the fix that did not hold. */
  failedFix: string | null;
  /** The version in which a patch that was rolled back is live again. */
  returnedIn: number | null;
  /** The version, published in Dograh, that dropped its fix. */
  undoneIn: number | null;
  dismissed: { by: string; why: DismissReason } | null;
  /** The dismissal that an answer which it did not cover has ended. */
  reopened: { by: string; why: DismissReason } | null;
  /** Its page, open on the answer that a search found. */
  href: string;
};

async function failedFixes(db: Queries, failures: Failure[]): Promise<Map<string, string>> {
  const regressions = failures.filter(({ regressed }) => regressed);
  if (regressions.length === 0) return new Map();
  const versions = await db.version.findMany({
    where: { OR: regressions.map(({ agentId, resolvedIn }) => ({ agentId, number: resolvedIn ?? 0 })) },
    select: { agentId: true, number: true, fixes: true },
  });
  const fixes = regressions.flatMap(({ id, agentId, resolvedIn }) => {
    const version = versions.find((each) => each.agentId === agentId && each.number === resolvedIn);
    return stored("fixes", version?.fixes ?? "[]").findLast(({ failureId }) => failureId === id) ?? [];
  });
  const candidates = await db.candidate.findMany({
    where: { id: { in: fixes.map(({ candidateId }) => candidateId) } },
    select: { id: true, generation: { select: { repair: { select: { id: true, failureId: true } } } } },
  });
  return new Map(
    fixes.flatMap(({ candidateId, failureId }) => {
      const repair = candidates.find(({ id }) => id === candidateId)?.generation.repair;
      return repair ? [[failureId, `/failures/${repair.failureId}?repair=${repair.id}`]] : [];
    }),
  );
}

export async function failureRows(
  db: Queries,
  query: Pick<Prisma.FailureFindManyArgs, "where" | "skip" | "take">,
): Promise<FailureRow[]> {
  const failures = await db.failure.findMany({
    ...query,
    orderBy: INBOX_ORDER,
    include: { agent: { select: { name: true } } },
  });
  if (failures.length === 0) return [];
  const listed = { in: failures.map(({ id }) => id) };
  const statuses = new Map((await failureStates(db, { id: listed })).map(({ id, status }) => [id, status]));
  const days = trendDays();
  const daily = await db.verdict.groupBy({
    by: ["failureId", "trendDay"],
    where: { failureId: listed, trendDay: { gte: days[0] } },
    _count: { trendDay: true },
  });
  const callsOn = new Map(
    daily.map(({ failureId, trendDay, _count }) => [`${failureId} ${trendDay}`, _count.trendDay]),
  );
  const totals = await db.verdict.groupBy({
    by: ["failureId"],
    where: { failureId: listed },
    _count: { trendDay: true },
  });
  const realCalls = new Map(totals.map(({ failureId, _count }) => [failureId, _count.trendDay]));
  const fixes = await failedFixes(db, failures);
  return failures.map(
    ({ id, agentId, agent, title, callCount, resolvedIn, dismissedBy, dismissedWhy, ...failure }) => ({
      id,
      agentId,
      agentName: agent.name,
      title,
      failureType: stored("blame", failure.blame).signature.failureType,
      example: stored("failureExample", failure.example),
      callCount,
      simulatedCalls: Math.max(0, callCount - (realCalls.get(id) ?? 0)),
      trend: days.map((day) => callsOn.get(`${id} ${day}`) ?? 0),
      firstSeen: failure.firstSeen.toISOString(),
      lastSeen: failure.lastSeen.toISOString(),
      status: statuses.get(id) ?? "cleared",
      resolvedIn,
      failedFix: fixes.get(id) ?? null,
      returnedIn: failure.returnedIn,
      undoneIn: failure.undoneIn,
      dismissed: failure.dismissedAt && dismissedWhy && { by: dismissedBy ?? "", why: dismissedWhy },
      reopened: failure.dismissedAt ? null : dismissedWhy && { by: dismissedBy ?? "", why: dismissedWhy },
      href: `/failures/${id}`,
    }),
  );
}
