import type { z } from "zod";
import { required } from "@/lib/base/invariant";
import { Refusal } from "@/lib/base/refusal";
import { withInferredTools } from "@/lib/engine/replay/infer-tools";
import { saveJudged } from "@/lib/features/calls/run-check";
import { agentToday } from "@/lib/features/shared/stored-knowledge";
import type { Database, Queries } from "@/lib/store/database";
import type { TestRun } from "@/lib/store/generated/client";
import { storedCalls } from "@/lib/store/queries/calls";
import { saveCalls } from "@/lib/store/queries/save-calls";
import { TESTED_PREFIX } from "@/lib/store/queries/test-tries";
import { liveVersion } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import { outdatedReason } from "./start-run";
import type { trySchema } from "./test-schemas";

/** Why a failed try of this run cannot be repaired, or null. It drives the button and guards the action. */
export async function repairBlockerOf(db: Queries, run: Omit<TestRun, "workflow">): Promise<string | null> {
  if (run.target !== "live") return "Only the live version is repaired. Run this scenario on it.";
  const outdated = await outdatedReason(db, run);
  return outdated && `${outdated} Run this scenario again to repair it.`;
}

/** Keeps a failed try as a simulated call with its verdicts, and answers with the failure that this files. */
export async function fileTry(db: Database, { agentId, ...key }: z.infer<typeof trySchema>): Promise<string> {
  const row = await db.testTry.findFirst({
    where: { ...key, result: { run: { agentId } } },
    include: { result: { include: { run: true } } },
  });
  if (!row) throw new Refusal("This try no longer exists.");
  const { run, scenario } = row.result;
  if (stored("trySummary", row.summary).outcome !== "fail") throw new Refusal("This try did not fail.");
  const blocker = await repairBlockerOf(db, run);
  if (blocker) throw new Refusal(blocker);

  const { call: played, verdicts } = stored("tryBody", row.body);
  const call = {
    ...played,
    id: `${TESTED_PREFIX}${key.resultId}-${key.number}`,
    scenario: stored("scenario", scenario),
  };
  const live = await liveVersion(db, agentId);
  const { id } = required((await saveCalls(db, agentId, [call], live.id))[0], "the saved call");
  // The scenario may be set on a day long past, and the agent answered from the documents of the run's.
  await db.call.update({ where: { id }, data: { startedAt: run.createdAt } });
  const today = await agentToday(db, live);
  const agent = withInferredTools(today, [call]);
  const unchecked = await storedCalls(db, { id, status: "pending" });
  await saveJudged(
    db,
    agentId,
    unchecked.map((saved) => ({ ...saved, agent, judged: verdicts })),
  );
  const filed = await db.verdict.findFirst({
    where: { callId: id, failureId: { not: null } },
    orderBy: { turn: "asc" },
  });
  if (!filed?.failureId) throw new Refusal(`This try is kept as the call ${call.id}, in which nothing is wrong now.`);
  return filed.failureId;
}
