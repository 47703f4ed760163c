import type { Blame } from "@/lib/blame/failure";
import { staleReason } from "@/lib/review/blockers";
import { findStanding } from "../candidates";
import { changesSince } from "../changes-since";
import type { Queries } from "../database";
import type { FailureExample } from "../file-failures";
import type { Prisma } from "../generated/client";
import { isActive } from "../jobs";
import { fromJson } from "../json";
import { type Paging, pageOf } from "./paging";

export type FailureStatus =
  | "new"
  | "fix_source"
  | "repairing"
  | "needs_review"
  | "approved"
  | "outdated"
  | "no_fix"
  | "inconclusive"
  | "resolved"
  | "cleared"
  | "regressed";

export type FailureRow = {
  id: string;
  agentId: string;
  agentName: string;
  title: string;
  example: FailureExample;
  callCount: number;
  /** Those among them that no real caller made. */
  simulatedCalls: number;
  lastSeen: string;
  status: FailureStatus;
  resolvedIn: number | null;
};

const UNRESOLVED = { OR: [{ resolvedIn: null }, { regressed: true }] };
const HAS_CALLS = { callCount: { gt: 0 } };

export const OPEN_FAILURE = { ...HAS_CALLS, ...UNRESOLVED } satisfies Prisma.FailureWhereInput;

const survivors = {
  where: { OR: [{ outcome: "survived" }, { harmless: true }] },
  select: { id: true },
} satisfies Prisma.CandidateFindManyArgs;

const WITH_LATEST_REPAIR = {
  agent: {
    select: { name: true, versions: { orderBy: { number: "desc" }, take: 1, select: { hash: true } } },
  },
  repairs: {
    orderBy: { createdAt: "desc" },
    take: 1,
    select: {
      id: true,
      job: { select: { status: true } },
      baseVersion: { select: { number: true, hash: true } },
      generations: { orderBy: { number: "desc" }, take: 1, select: { outcome: true, candidates: survivors } },
    },
  },
} satisfies Prisma.FailureInclude;

async function statusOf(
  db: Queries,
  failure: Prisma.FailureGetPayload<{ include: typeof WITH_LATEST_REPAIR }>,
): Promise<FailureStatus> {
  const [repair] = failure.repairs;
  if (failure.callCount === 0) return "cleared";
  if (failure.resolvedIn !== null && !failure.regressed) return "resolved";
  if (isActive(repair?.job)) return "repairing";
  if (failure.regressed && (repair?.baseVersion.number ?? 0) < (failure.resolvedIn ?? 0)) return "regressed";
  if (fromJson<Blame>(failure.blame).cause.kind === "source") return "fix_source";
  if (!repair) return "new";
  if (repair.baseVersion.hash !== failure.agent.versions[0]?.hash || staleReason(await changesSince(db, repair.id)))
    return "outdated";
  const [generation] = repair.generations;
  const standings = await Promise.all(generation?.candidates.map(({ id }) => findStanding(db, id)) ?? []);
  const judgements = standings.map((standing) => (standing?.failedSince ? "rejected" : standing?.review?.judgement));
  if (judgements.includes("approved")) return "approved";
  if (judgements.includes(undefined)) return "needs_review";
  return judgements.length > 0 || generation?.outcome === "no_fix" ? "no_fix" : "inconclusive";
}

export async function failureRows(
  db: Queries,
  query: Pick<Prisma.FailureFindManyArgs, "where" | "skip" | "take">,
): Promise<FailureRow[]> {
  const failures = await db.failure.findMany({
    ...query,
    orderBy: [{ regressed: "desc" }, { lastSeen: "desc" }, { id: "asc" }],
    include: WITH_LATEST_REPAIR,
  });
  const rows = failures.map(async (failure) => ({
    id: failure.id,
    agentId: failure.agentId,
    agentName: failure.agent.name,
    title: failure.title,
    example: fromJson<FailureExample>(failure.example),
    callCount: failure.callCount,
    simulatedCalls: await db.call.count({
      where: { agentId: failure.agentId, simulated: true, verdicts: { some: { failureId: failure.id } } },
    }),
    lastSeen: failure.lastSeen.toISOString(),
    status: await statusOf(db, failure),
    resolvedIn: failure.resolvedIn,
  }));
  return Promise.all(rows);
}

export async function inboxView(
  db: Queries,
  { agentId, show, page }: { agentId?: string; show: "open" | "resolved" | "all"; page: number },
): Promise<{ rows: FailureRow[]; paging: Paging; hasCalls: boolean }> {
  const where = { agentId, ...HAS_CALLS, ...{ open: UNRESOLVED, resolved: { NOT: UNRESOLVED }, all: {} }[show] };
  const { paging, window } = pageOf(page, await db.failure.count({ where }));
  const hasCalls = (await db.call.findFirst({ where: { agentId }, select: { id: true } })) !== null;
  return { rows: await failureRows(db, { where, ...window }), paging, hasCalls };
}

export async function sidebarView(db: Queries): Promise<{ openFailures: number }> {
  return { openFailures: await db.failure.count({ where: OPEN_FAILURE }) };
}
