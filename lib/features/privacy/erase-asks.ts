import { keptPrefix } from "@/lib/features/ask/asks";
import type { Database } from "@/lib/store/database";
import { deleteCalls } from "./delete-calls";

/** Deletes the conversations that began with a question from one of these calls, and the cases kept from them. */
export async function eraseAsks(db: Database, agentId: string, callNames: Set<string>): Promise<void> {
  const asks = await db.ask.findMany({
    where: { agentId, callName: { not: null } },
    select: { id: true, callName: true },
  });
  for (const { id } of asks.filter(({ callName }) => callName !== null && callNames.has(callName))) {
    await db.$transaction(async (tx) => {
      const where = { agentId, simulated: true, name: { startsWith: keptPrefix(id) } };
      const kept = await tx.call.findMany({ where, select: { id: true } });
      await deleteCalls(
        tx,
        agentId,
        kept.map((call) => call.id),
      );
      await tx.ask.deleteMany({ where: { id } });
    });
  }
}
