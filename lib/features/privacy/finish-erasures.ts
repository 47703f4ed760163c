import { inBatches } from "@/lib/store/batches";
import type { Database } from "@/lib/store/database";
import { hashOf } from "@/lib/store/hash";
import { deleteTry } from "@/lib/store/queries/test-tries";
import { stored } from "@/lib/store/stored/stored";
import { wipeTraces } from "@/lib/store/wipe-traces";
import { deleteCalls } from "./delete-calls";
import { eraseAsks } from "./erase-asks";
import { eraseFromRepairs } from "./erase-from-repairs";
import { eraseScenarios } from "./erase-scenarios";

const AT_ONCE = 20_000;
const BORROWED = { contains: '"another_call"' };

function borrows(json: string, results: Set<string>): boolean {
  let found = false;
  JSON.parse(json, (_, value) => {
    found ||= value?.answeredFrom === "another_call" && results.has(hashOf(value.result));
    return value;
  });
  return found;
}

/** A replayed tool may have answered from a deleted call's recording. What it said then goes too. */
async function eraseBorrowed(db: Database, agentId: string, results: Set<string>): Promise<void> {
  const select = { id: true } as const;
  const tries = await db.replay.findMany({ where: { repair: { baseVersion: { agentId } }, body: BORROWED }, select });
  for await (const batch of inBatches(tries.map(({ id }) => id))) {
    const rows = await db.replay.findMany({ where: { id: { in: batch } } });
    await db.replay.deleteMany({
      where: { id: { in: rows.filter(({ body }) => borrows(body, results)).map(({ id }) => id) } },
    });
  }
  const played = await db.testTry.findMany({
    where: { result: { run: { agentId } }, body: BORROWED },
    select: { resultId: true, number: true },
  });
  for await (const batch of inBatches(played)) {
    for (const { body, summary: _, ...key } of await db.testTry.findMany({ where: { OR: batch } }))
      if (borrows(body, results)) await db.$transaction((tx) => deleteTry(tx, key));
  }
  for (const { id, answers } of await db.ask.findMany({ where: { agentId, answers: BORROWED } })) {
    if (borrows(answers, results)) await db.ask.deleteMany({ where: { id } });
  }
  for (const { callId, body } of await db.transcript.findMany({
    where: { call: { agentId, simulated: true }, body: BORROWED },
  })) {
    if (borrows(body, results)) await db.$transaction((tx) => deleteCalls(tx, agentId, [callId]));
  }
}

/** Answers whether there was any to finish. It waits for a job that read the calls first, which would write them back. */
async function finishSome(db: Database, agentId: string): Promise<boolean> {
  const reading = await db.job.findFirst({
    where: { agentId, status: "running", kind: { notIn: ["check", "sync", "senso"] } },
    orderBy: { startedAt: "asc" },
  });
  const where = { agentId, createdAt: { lt: reading?.startedAt ?? undefined } };
  const erasures = await db.erasure.findMany({ where, orderBy: { id: "asc" }, take: AT_ONCE });
  if (erasures.length === 0) return false;
  const callNames = new Set(erasures.map(({ callName }) => callName));
  await eraseScenarios(db, agentId, callNames);
  await eraseFromRepairs(db, agentId, callNames);
  await eraseAsks(db, agentId, callNames);
  const results = new Set(erasures.flatMap((erasure) => stored("texts", erasure.results)));
  if (results.size > 0) await eraseBorrowed(db, agentId, results);
  for await (const batch of inBatches(erasures.map(({ id }) => id)))
    await db.erasure.deleteMany({ where: { id: { in: batch } } });
  await wipeTraces(db);
  return true;
}

/** Erases what was derived from deleted calls. That may delete simulated calls, from which more was derived in turn. */
export async function finishErasures(db: Database): Promise<void> {
  for (const { agentId } of await db.erasure.groupBy({ by: ["agentId"] })) while (await finishSome(db, agentId));
}
