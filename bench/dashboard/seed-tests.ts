import { required } from "@/lib/base/invariant";
import type { CheckedCall } from "@/lib/engine/blame/failure";
import { saveConversation } from "@/lib/features/tests/save-conversation";
import { MOST_RUNS, startRun } from "@/lib/features/tests/start-run";
import type { Keys } from "@/lib/store/database";
import { findCheckedCalls } from "@/lib/store/queries/calls";
import { saveTry } from "@/lib/store/queries/test-tries";
import { endJob } from "@/lib/store/queue/jobs";

const SCENARIOS = 200;
const TRIES = 6;

/** Every tenth scenario fails its last try. Each try shows the conversation that the scenario was saved from. */
async function finishRun({ db }: Keys, runId: string, calls: CheckedCall[]): Promise<void> {
  const results = await db.testResult.findMany({
    where: { runId },
    select: { id: true, planned: true },
    orderBy: { id: "asc" },
  });
  await db.$transaction(async (tx) => {
    for (const [index, { id: resultId, planned }] of results.entries()) {
      const { call, findings } = required(calls[index], "the scenario's call");
      const verdicts = findings.map(({ verdict }) => verdict);
      for (let number = 1; number <= planned; number++) {
        const outcome = index % 10 === 0 && number === planned ? "fail" : "pass";
        await saveTry(
          tx,
          { resultId, number },
          { outcome, reason: "Seeded.", manner: "plain", strayed: 0, call, verdicts },
        );
      }
    }
  });
  await endJob(db, runId, "done", null);
}

/** Gives the agent scenarios from its own calls, and as many finished runs of them all as are kept. */
export async function seedTests(
  keys: Keys,
  agentId: string,
): Promise<Record<"SCENARIO" | "TESTRUN" | "RESULT", string>> {
  const { db } = keys;
  if ((await db.testRun.count({ where: { agentId } })) === 0) {
    const rows = await db.call.findMany({ where: { agentId, due: 0 }, orderBy: { id: "asc" }, take: SCENARIOS });
    for (const [index, { id: callId, name }] of rows.entries())
      await saveConversation(db, { callId, name: `Call ${name}`, form: index % 2 === 0 ? "caller" : "says" });
    const calls = await findCheckedCalls(db, { id: { in: rows.map(({ id }) => id) } });
    // No page reads the tries of earlier runs, so those have one each.
    for (const tries of [...Array<number>(MOST_RUNS.kept - 1).fill(1), TRIES])
      await finishRun(keys, await startRun(keys, agentId, { on: "live", tries }, "Owner"), calls);
  }
  const result = await db.testResult.findFirstOrThrow({
    where: { run: { agentId }, outcome: "fail" },
    orderBy: { id: "desc" },
  });
  const scenario = await db.scenario.findFirstOrThrow({ where: { agentId } });
  return { SCENARIO: scenario.id, TESTRUN: result.runId, RESULT: String(result.id) };
}
