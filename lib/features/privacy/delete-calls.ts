import { toolCallsOf } from "@/lib/engine/calls/call";
import type { Queries } from "@/lib/store/database";
import { hashOf } from "@/lib/store/hash";
import { withdrawFindings } from "@/lib/store/queries/save-findings";
import { deleteScenariosFrom } from "@/lib/store/queries/scenarios";
import { stored } from "@/lib/store/stored/stored";

/** A failure with no call left keeps its repairs, and nothing of what was said. */
async function forgetExamples(db: Queries, agentId: string, callIds: number[]): Promise<void> {
  const emptied = await db.failure.findMany({
    where: { agentId, callCount: 0 },
    select: { id: true, example: true, blame: true },
  });
  for (const failure of emptied) {
    const [example, blame] = [stored("failureExample", failure.example), stored("blame", failure.blame)];
    if (!callIds.includes(example.callId)) continue;
    const data = {
      example: JSON.stringify({ ...example, caller: null, said: null, truth: null }),
      blame: JSON.stringify({ ...blame, cause: { ...blame.cause, evidence: "Its calls were deleted." } }),
    };
    await db.failure.update({ where: { id: failure.id }, data });
  }
}

/** Takes away all that was drawn from these calls' words, and leaves word for `finishErasures`. Run it in a transaction. */
export async function eraseDerived(db: Queries, agentId: string, ids: number[]): Promise<void> {
  const calls = await db.call.findMany({
    where: { agentId, id: { in: ids } },
    select: { id: true, name: true, transcript: { select: { body: true } } },
  });
  const found = calls.map(({ id }) => id);
  await db.erasure.createMany({
    data: calls.map(({ name, transcript }) => {
      const ran = transcript ? stored("call", transcript.body).turns.flatMap(toolCallsOf) : [];
      return { agentId, callName: name, results: JSON.stringify(ran.map(({ result }) => hashOf(result))) };
    }),
  });
  // At once, so that no job which begins from now on plays them.
  await deleteScenariosFrom(db, agentId, new Set(calls.map(({ name }) => name)));
  await withdrawFindings(db, found);
  await forgetExamples(db, agentId, found);
}

/** Run it in a transaction. */
export async function deleteCalls(db: Queries, agentId: string, ids: number[]): Promise<void> {
  await eraseDerived(db, agentId, ids);
  await db.call.deleteMany({ where: { agentId, id: { in: ids } } });
}
