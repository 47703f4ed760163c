import type { Queries } from "./database";
import { OPEN_FAILURE } from "./failures";
import type { Prisma } from "./generated/client";
import { isActive } from "./jobs";
import { liveVersions } from "./live-versions";
import { type RepairStage, repairStages, SURVIVOR } from "./repair-stages";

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

/** Narrows the failures before their statuses are worked out. */
export const HAS_SURVIVOR = { repairs: { some: { generations: { some: { candidates: { some: SURVIVOR } } } } } };

const DECIDING = {
  id: true,
  agentId: true,
  key: true,
  callCount: true,
  resolvedIn: true,
  regressed: true,
  dismissedAt: true,
  repairs: {
    orderBy: { createdAt: "desc" },
    take: 1,
    select: {
      id: true,
      createdAt: true,
      job: { select: { status: true } },
      baseVersion: { select: { number: true, hash: true } },
    },
  },
} satisfies Prisma.FailureSelect;

/** Null when it depends on what the latest repair found. */
function plainStatusOf(
  failure: Prisma.FailureGetPayload<{ select: typeof DECIDING }>,
  liveHash?: string,
): FailureStatus | null {
  const [repair] = failure.repairs;
  if (failure.resolvedIn !== null && !failure.regressed) return "resolved";
  if (failure.callCount === 0) return "cleared";
  if (failure.dismissedAt) return "dismissed";
  if (isActive(repair?.job)) return "repairing";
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
  const states = failures.map((failure) => {
    const { id, agentId, repairs } = failure;
    return { id, agentId, repair: repairs[0], plain: plainStatusOf(failure, live.get(agentId)?.hash) };
  });
  const ended = states.flatMap(({ id, agentId, repair, plain }) =>
    plain || !repair ? [] : { ...repair, failureId: id, agentId, hash: repair.baseVersion.hash },
  );
  const stages = await repairStages(db, ended);
  return states.map(({ plain, ...state }) => ({
    ...state,
    status: plain ?? stages.get(state.repair?.id ?? "") ?? "new",
  }));
}

/** The repairs that the inbox shows as "Needs review", in its order. */
export async function waitingRepairs(db: Queries, where: Prisma.FailureWhereInput): Promise<WaitingRepair[]> {
  const states = await failureStates(db, { AND: [where, OPEN_FAILURE, HAS_SURVIVOR] });
  return states.flatMap(({ id, agentId, status, repair }) =>
    status === "needs_review" && repair ? { failureId: id, agentId, repairId: repair.id, since: repair.createdAt } : [],
  );
}
