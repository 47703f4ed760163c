import { estimateView } from "@/lib/features/repair/estimate-view";
import { repairBlocker, startRepair } from "@/lib/features/repair/start-repair";
import { eachApart } from "@/lib/features/shared/chore";
import type { Keys, Queries } from "@/lib/store/database";
import type { Automation } from "@/lib/store/generated/client";
import { liveVersion } from "@/lib/store/queries/versions";
import { ACTIVE } from "@/lib/store/queue/jobs";
import { aDayAgo } from "./policy";

/** New verdicts and saved settings bring the next look forward. */
const QUIET_MS = 600_000;

export function countRepairsToday(db: Queries, agentId: string): Promise<number> {
  return db.repair.count({ where: { automatic: true, failure: { agentId }, createdAt: { gt: aDayAgo() } } });
}

/** Failures that a real caller met on the live version and that nobody has tried to repair, the commonest first. */
async function newFailures(db: Queries, agentId: string): Promise<string[]> {
  const { hash } = await liveVersion(db, agentId);
  // An update spends nothing by itself, so what it finds in stored calls waits for a person or for a new call.
  const metLive = { some: { call: { simulated: false, rechecked: false, version: { hash } } } };
  const failures = await db.failure.findMany({
    where: { agentId, dismissedWhy: null, repairs: { none: {} }, verdicts: metLive },
    orderBy: [{ callCount: "desc" }, { lastSeen: "desc" }],
    select: { id: true },
  });
  const ids: string[] = [];
  for (const { id } of failures) if (!(await repairBlocker(db, id))) ids.push(id);
  return ids;
}

/** Answers with why a failure is left waiting, if one is. */
async function startNext(keys: Keys, { agentId, repairsPerDay }: Automation): Promise<string | null> {
  const { db } = keys;
  const failureIds = await newFailures(db, agentId);
  if (failureIds.length === 0) return null;
  if ((await countRepairsToday(db, agentId)) >= repairsPerDay)
    return "A new failure waits, since the daily limit on automatic repairs is reached.";
  for (const failureId of failureIds) {
    if (!(await estimateView(keys, { failureId }))?.fits) continue;
    await startRepair(db, failureId, undefined, true);
    await db.automation.updateMany({ where: { agentId }, data: { lookAt: new Date() } });
    return null;
  }
  return "A new failure waits, since its repair would go over the spending limits.";
}

/** An agent has one repair at a time, and none while its calls are still coming in, since they are its evidence. */
export async function startRepairs(keys: Keys): Promise<void> {
  const { db } = keys;
  const isIdle = {
    jobs: { none: { ...ACTIVE, kind: { in: ["sync" as const, "check" as const, "repair" as const] } } },
  };
  const due = await db.automation.findMany({ where: { repairs: true, lookAt: { lte: new Date() }, agent: isIdle } });
  await eachApart(due, async (automation) => {
    const where = { agentId: automation.agentId };
    await db.automation.updateMany({ where, data: { lookAt: new Date(Date.now() + QUIET_MS) } });
    await db.automation.updateMany({ where, data: { notice: await startNext(keys, automation) } });
  });
}
