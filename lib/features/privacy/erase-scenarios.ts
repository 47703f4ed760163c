import { inBatches } from "@/lib/store/batches";
import type { Database } from "@/lib/store/database";
import { storedCalls } from "@/lib/store/queries/calls";
import { deleteScenariosFrom } from "@/lib/store/queries/scenarios";
import { TESTED_PREFIX } from "@/lib/store/queries/test-tries";
import { deleteCalls } from "./delete-calls";

/** Deletes the scenarios that were saved from these calls, their tries in any run, and the calls kept from those. */
export async function eraseScenarios(db: Database, agentId: string, callNames: Set<string>): Promise<void> {
  const isErased = (from: string | null | undefined): boolean => typeof from === "string" && callNames.has(from);
  // One may have been saved from a conversation in Ask since its call went.
  await db.$transaction((tx) => deleteScenariosFrom(tx, agentId, callNames));

  const sources = await db.testResult.groupBy({ by: ["callName"], where: { run: { agentId } } });
  for (const { callName } of sources.filter((source) => isErased(source.callName)))
    await db.testResult.deleteMany({ where: { run: { agentId }, callName } });

  // Such a call outlives its scenario and its run, so only the call itself says where it came from.
  const where = { agentId, simulated: true, name: { startsWith: TESTED_PREFIX } };
  const kept = await db.call.findMany({ where, select: { id: true } });
  for await (const batch of inBatches(kept.map(({ id }) => id))) {
    const calls = await storedCalls(db, { id: { in: batch } });
    const ids = calls.flatMap(({ id, call }) => (isErased(call.scenario?.from) ? id : []));
    if (ids.length > 0) await db.$transaction((tx) => deleteCalls(tx, agentId, ids));
  }
}
