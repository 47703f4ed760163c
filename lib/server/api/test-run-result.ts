import { z } from "zod";
import { resultRow, SCORE } from "@/lib/features/tests/run-rows";
import type { Queries } from "@/lib/store/database";
import { JobStatus, TestTarget } from "@/lib/store/generated/client";
import { isActive } from "@/lib/store/queue/jobs";
import { id, masked, time } from "./fields";

export const testRunSchema = z.object({
  id,
  agentId: id,
  on: z.enum(TestTarget),
  title: z.string(),
  status: z.enum(JobStatus),
  message: masked.nullable().describe("Why it stopped early."),
  createdAt: time,
  scenarios: z.array(
    z.object({
      name: z.string(),
      outcome: z.enum(["pass", "fail", "inconclusive"]).describe("`inconclusive` also while tries are left to play."),
      passed: z.int(),
      tries: z.int(),
      reason: masked,
      error: z.boolean().describe("It was not played, since a condition names something that the workflow lacks."),
    }),
  ),
});

export async function testRunResult(db: Queries, runId: string): Promise<z.input<typeof testRunSchema> | null> {
  const run = await db.testRun.findUnique({ where: { id: runId }, omit: { workflow: true }, include: { job: true } });
  if (!run) return null;
  const rows = await db.testResult.findMany({ where: { runId }, select: SCORE, orderBy: { id: "asc" } });
  const scenarios = rows.map((row) => {
    const { standing, ...score } = resultRow(row, isActive(run.job));
    const outcome = standing === "pass" || standing === "fail" ? standing : ("inconclusive" as const);
    return { ...score, outcome, error: standing === "error" };
  });
  const { status, message } = run.job;
  return { ...run, on: run.target, status, message, createdAt: run.createdAt.toISOString(), scenarios };
}
