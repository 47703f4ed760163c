import { counted, formatNumber } from "@/lib/base/wording";
import type { JobView } from "@/lib/features/shared/job-view";
import type { Queries } from "@/lib/store/database";
import type { Prisma, TestOutcome, TestTarget } from "@/lib/store/generated/client";
import { isActive } from "@/lib/store/queue/jobs";

/** What a run has left open is `waiting` while it goes on, and inconclusive once it has stopped. */
export type Standing = Exclude<TestOutcome, "open"> | "waiting";

export type ResultRow = { id: number; name: string; standing: Standing; passed: number; tries: number; reason: string };

export type RunRow = {
  id: string;
  target: TestTarget;
  title: string;
  by: string;
  at: string;
  status: JobView["status"];
  active: boolean;
  counts: Record<Standing, number>;
};

export const standingOf = (outcome: TestOutcome, active: boolean): Standing =>
  outcome === "open" ? (active ? "waiting" : "inconclusive") : outcome;

export const SCORE = {
  id: true,
  name: true,
  outcome: true,
  passed: true,
  played: true,
  planned: true,
  reason: true,
} as const;

export function resultRow(row: Prisma.TestResultGetPayload<{ select: typeof SCORE }>, active: boolean): ResultRow {
  const { id, name, outcome, passed, played, planned } = row;
  const standing = standingOf(outcome, active);
  const unplayed = `${formatNumber(planned - played)} of its ${counted(planned, "try", "tries")} did not finish.`;
  const reason = outcome === "open" && !active ? unplayed : row.reason;
  return { id, name, standing, passed, tries: planned, reason };
}

/** The newest first. */
export async function runRows(db: Queries, where: Prisma.TestRunWhereInput): Promise<RunRow[]> {
  const runs = await db.testRun.findMany({
    where,
    select: { id: true, target: true, title: true, by: true, createdAt: true, job: { select: { status: true } } },
    orderBy: { createdAt: "desc" },
  });
  const groups = await db.testResult.groupBy({
    by: ["runId", "outcome"],
    where: { runId: { in: runs.map(({ id }) => id) } },
    _count: true,
  });
  return runs.map(({ createdAt, job, ...run }) => {
    const active = isActive(job);
    const counts = { fail: 0, error: 0, inconclusive: 0, waiting: 0, pass: 0 };
    for (const { runId, outcome, _count } of groups)
      if (runId === run.id) counts[standingOf(outcome, active)] += _count;
    return { ...run, at: createdAt.toISOString(), status: job.status, active, counts };
  });
}
