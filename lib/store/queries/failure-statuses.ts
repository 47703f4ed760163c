import { groupedBy } from "@/lib/base/grouped-by";
import { inBatches } from "@/lib/store/batches";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { ACTIVE } from "@/lib/store/queue/jobs";
import { OPEN_FAILURE } from "./failures";
import { type RepairStage, repairStages, STANDING, type Staged } from "./repair-stages";
import { liveVersions } from "./versions";

export type FailureStatus =
  | RepairStage
  | "new"
  | "fix_source"
  | "repairing"
  | "resolved"
  | "cleared"
  | "regressed"
  | "returned"
  | "undone"
  | "dismissed";

/** `repair` is the one under way, or else the one with the best patch still standing, or else the latest. */
export type FailureState = {
  id: string;
  agentId: string;
  status: FailureStatus;
  repair?: { id: string; createdAt: Date; round?: number };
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
  const alike = await db.version.findMany({
    where: { hash: { in: [...live.values()].map(({ hash }) => hash) } },
    select: { id: true, agentId: true, hash: true },
  });
  const ids = alike.flatMap(({ id, agentId, hash }) => (live.get(agentId)?.hash === hash ? id : []));
  const repaired = await db.repair.groupBy({ by: ["failureId"], where: { baseVersionId: { in: ids } } });
  return { id: { in: repaired.flatMap(({ failureId }) => failureId ?? []) } };
}

const DECIDING = {
  id: true,
  agentId: true,
  key: true,
  callCount: true,
  resolvedIn: true,
  returnedIn: true,
  undoneIn: true,
  regressed: true,
  dismissedAt: true,
} satisfies Prisma.FailureSelect;

type Listed = { id: string; createdAt: Date; active: boolean; baseVersion: { number: number; hash: string } };

/** Each failure's, the one under way first and then the newest. A nested query cannot be split to fit SQLite's limits. */
async function repairsOf(db: Queries, failure: Prisma.FailureWhereInput): Promise<Map<string, Listed[]>> {
  const repairs = await db.repair.findMany({
    where: { failure },
    select: { id: true, failureId: true, createdAt: true, baseVersion: { select: { number: true, hash: true } } },
  });
  const active = new Set(
    (await db.job.findMany({ where: ACTIVE, select: { repairId: true } })).map(({ repairId }) => repairId),
  );
  const listed = repairs
    .map((repair) => ({ ...repair, active: active.has(repair.id) }))
    .sort((a, b) => Number(b.active) - Number(a.active) || Number(b.createdAt) - Number(a.createdAt));
  return groupedBy(listed, ({ failureId }) => failureId ?? "");
}

/** Null when it depends on what its repairs found. */
function plainStatusOf(
  failure: Prisma.FailureGetPayload<{ select: typeof DECIDING }>,
  latest: Listed | undefined,
): FailureStatus | null {
  if (failure.resolvedIn !== null && !failure.regressed) return "resolved";
  if (failure.callCount === 0) return "cleared";
  if (failure.dismissedAt) return "dismissed";
  if (latest?.active) return "repairing";
  if (failure.returnedIn !== null) return "returned";
  if ((latest?.baseVersion.number ?? 0) < (failure.undoneIn ?? 0)) return "undone";
  if (failure.regressed && (latest?.baseVersion.number ?? 0) < (failure.resolvedIn ?? 0)) return "regressed";
  if (failure.key.startsWith("source/")) return "fix_source";
  return latest ? null : "new";
}

/** In the inbox's order. The number of queries does not grow with the number of failures. */
export async function failureStates(db: Queries, where: Prisma.FailureWhereInput): Promise<FailureState[]> {
  const failures = await db.failure.findMany({ where, orderBy: INBOX_ORDER, select: DECIDING });
  if (failures.length === 0) return [];
  const live = await liveVersions(db, [...new Set(failures.map(({ agentId }) => agentId))]);
  const repairsBy = await repairsOf(db, where);
  const states = failures.map((failure) => {
    const repairs = repairsBy.get(failure.id) ?? [];
    return { id: failure.id, agentId: failure.agentId, repairs, plain: plainStatusOf(failure, repairs[0]) };
  });
  const ended = states.flatMap(({ id, agentId, repairs, plain }) =>
    repairs
      .filter(({ baseVersion }) => !plain && baseVersion.hash === live.get(agentId)?.hash)
      .map((repair) => ({ id: repair.id, failureId: id })),
  );
  const stages = new Map<string, Staged>();
  for await (const batch of inBatches(ended))
    for (const [id, staged] of await repairStages(db, batch)) stages.set(id, staged);
  return states.map(({ id, agentId, repairs, plain }) => {
    const [best = repairs[0]] = STANDING.flatMap((stage) =>
      repairs.filter((each) => stages.get(each.id)?.stage === stage),
    );
    const { stage = "outdated", round } = stages.get(best?.id ?? "") ?? {};
    return { id, agentId, status: plain ?? stage, repair: best && { id: best.id, createdAt: best.createdAt, round } };
  });
}

/** The repairs that the inbox shows as "Needs review", in its order. */
export async function waitingRepairs(db: Queries, where: Prisma.FailureWhereInput): Promise<WaitingRepair[]> {
  const states = await failureStates(db, { AND: [where, OPEN_FAILURE, await repairedOnLive(db)] });
  return states.flatMap(({ id, agentId, status, repair }) =>
    status === "needs_review" && repair ? { failureId: id, agentId, repairId: repair.id, since: repair.createdAt } : [],
  );
}
