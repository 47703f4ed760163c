import { DAY_MS } from "@/lib/base/durations";
import { groupedBy } from "@/lib/base/grouped-by";
import { LOG_WAIT_MS } from "@/lib/dograh/runs/fetch-runs";
import type { Queries } from "@/lib/store/database";
import type { DograhRun, RunState } from "@/lib/store/generated/client";

/** So that one sync never asks for a run twice. */
const SHORTEST_WAIT_MS = 10_000;

export const RETRIED: RunState[] = ["awaiting_log", "failed"];

export type RunOutcome = Pick<DograhRun, "state"> & Partial<Pick<DograhRun, "callId" | "missingSince" | "retryAt">>;

/** The waits double. A run that Dograh fails to give is never given up; a log is, once its call is a day old. */
export function afterMiss({ createdAt, missingSince }: DograhRun, miss: "no_log" | "failed", now: Date): RunOutcome {
  const since = missingSince ?? now;
  const missingFor = Number(now) - Number(since);
  const isOld = miss === "no_log" && Number(now) - Number(createdAt) > DAY_MS;
  if (isOld && missingFor >= LOG_WAIT_MS) return { state: "no_log" };
  const wait = isOld ? LOG_WAIT_MS : Math.min(Math.max(missingFor, SHORTEST_WAIT_MS), DAY_MS);
  const retryAt = new Date(Number(now) + wait);
  return { state: miss === "failed" ? "failed" : "awaiting_log", missingSince: since, retryAt };
}

/** New runs come before second tries, and the newest first. */
export async function runsToFetch(db: Queries, agentId: string, take: number, now: Date): Promise<DograhRun[]> {
  const fresh = await db.dograhRun.findMany({
    where: { agentId, state: { in: ["waiting", "draft_test"] } },
    orderBy: { createdAt: "desc" },
    take,
  });
  if (fresh.length > 0) return fresh;
  return db.dograhRun.findMany({
    where: { agentId, state: { in: RETRIED }, retryAt: { lte: now } },
    orderBy: { retryAt: "asc" },
    take,
  });
}

export type RunCounts = Partial<Record<RunState, number>>;

export async function countRuns(db: Queries, agentIds: string[]): Promise<(agentId: string) => RunCounts> {
  const groups = await db.dograhRun.groupBy({
    by: ["agentId", "state"],
    where: { agentId: { in: agentIds } },
    _count: { state: true },
  });
  const ofAgent = groupedBy(groups, ({ agentId }) => agentId);
  return (id) => Object.fromEntries(ofAgent.get(id)?.map(({ state, _count }) => [state, _count.state]) ?? []);
}
