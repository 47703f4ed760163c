import { inBatches } from "@/lib/store/batches";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { ACTIVE } from "@/lib/store/queue/jobs";
import { OPEN_FAILURE } from "./failures";
import { COUNTING_REPAIR, type RepairStage, repairStages } from "./repair-stages";
import { liveVersions } from "./versions";

export type FailureStatus =
  RepairStage | "new" | "fix_source" | "repairing" | "resolved" | "cleared" | "regressed" | "dismissed";

/** `repair` is the failure's latest. */
export type FailureState = {
  id: string;
  agentId: string;
  status: FailureStatus;
  repair?: { id: string; createdAt: Date };
};

export type WaitingRepair = { failureId: string; agentId: string; repairId: string; since: Date };

export const INBOX_ORDER = [
  { regressed: "desc" },
  { lastSeen: "desc" },
  { id: "asc" },
] satisfies Prisma.FailureOrderByWithRelationInput[];

/** Few failures have a repair on content that is live, so this narrows them before their statuses are worked out. */
export async function repairedOnLive(db: Queries): Promise<Prisma.FailureWhereInput> {
  const agents = await db.agent.findMany({ select: { id: true } });
  const live = await liveVersions(
    db,
    agents.map(({ id }) => id),
  );
  return { repairs: { some: { baseVersion: { hash: { in: [...live.values()].map(({ hash }) => hash) } } } } };
}

const DECIDING = {
  id: true,
  agentId: true,
  key: true,
  callCount: true,
  resolvedIn: true,
  regressed: true,
  dismissedAt: true,
} satisfies Prisma.FailureSelect;

type LatestRepair = { id: string; createdAt: Date; active: boolean; baseVersion: { number: number; hash: string } };

/** A query of its own, since a nested `take` cannot be split to fit SQLite's limit on parameters. */
async function latestRepairs(
  db: Queries,
  failure: Prisma.FailureWhereInput,
): Promise<Map<string | null, LatestRepair>> {
  const repairs = await db.repair.findMany({
    where: { failure, ...COUNTING_REPAIR },
    select: { id: true, failureId: true, createdAt: true, baseVersion: { select: { number: true, hash: true } } },
  });
  const active = new Set(
    (await db.job.findMany({ where: ACTIVE, select: { repairId: true } })).map(({ repairId }) => repairId),
  );
  repairs.sort((a, b) => Number(a.createdAt) - Number(b.createdAt));
  return new Map(repairs.map(({ failureId, ...repair }) => [failureId, { ...repair, active: active.has(repair.id) }]));
}

/** Null when it depends on what the latest repair found. */
function plainStatusOf(
  failure: Prisma.FailureGetPayload<{ select: typeof DECIDING }>,
  repair: LatestRepair | undefined,
  liveHash: string | undefined,
): FailureStatus | null {
  if (failure.resolvedIn !== null && !failure.regressed) return "resolved";
  if (failure.callCount === 0) return "cleared";
  if (failure.dismissedAt) return "dismissed";
  if (repair?.active) return "repairing";
  if (failure.regressed && (repair?.baseVersion.number ?? 0) < (failure.resolvedIn ?? 0)) return "regressed";
  if (failure.key.startsWith("source/")) return "fix_source";
  if (!repair) return "new";
  return repair.baseVersion.hash === liveHash ? null : "outdated";
}

/** In the inbox's order. The number of queries does not grow with the number of failures. */
export async function failureStates(db: Queries, where: Prisma.FailureWhereInput): Promise<FailureState[]> {
  const failures = await db.failure.findMany({ where, orderBy: INBOX_ORDER, select: DECIDING });
  if (failures.length === 0) return [];
  const live = await liveVersions(db, [...new Set(failures.map(({ agentId }) => agentId))]);
  const repairs = await latestRepairs(db, where);
  const states = failures.map((failure) => {
    const { id, agentId } = failure;
    const repair = repairs.get(id);
    return { id, agentId, repair, plain: plainStatusOf(failure, repair, live.get(agentId)?.hash) };
  });
  const ended = states.flatMap(({ id, agentId, repair, plain }) =>
    plain || !repair ? [] : { ...repair, failureId: id, agentId, hash: repair.baseVersion.hash },
  );
  const stages = new Map<string, RepairStage>();
  for await (const batch of inBatches(ended))
    for (const [id, stage] of await repairStages(db, batch)) stages.set(id, stage);
  return states.map(({ plain, ...state }) => ({
    ...state,
    status: plain ?? stages.get(state.repair?.id ?? "") ?? "new",
  }));
}

/** The repairs that the inbox shows as "Needs review", in its order. */
export async function waitingRepairs(db: Queries, where: Prisma.FailureWhereInput): Promise<WaitingRepair[]> {
  const states = await failureStates(db, { AND: [where, OPEN_FAILURE, await repairedOnLive(db)] });
  return states.flatMap(({ id, agentId, status, repair }) =>
    status === "needs_review" && repair ? { failureId: id, agentId, repairId: repair.id, since: repair.createdAt } : [],
  );
}
