import { groupedBy } from "@/lib/base/grouped-by";
import type { Person } from "@/lib/base/permissions";
import { notAllowed } from "@/lib/base/refusal";
import { counted } from "@/lib/base/wording";
import { toolCallsOf } from "@/lib/engine/calls/call";
import { inBatches } from "@/lib/store/batches";
import type { Database } from "@/lib/store/database";
import { audit } from "@/lib/store/queries/audit";
import { storedCalls } from "@/lib/store/queries/calls";
import { agentsOf } from "@/lib/store/queries/subjects";
import { deleteCalls } from "./delete-calls";
import { finishErasures } from "./finish-erasures";

type Chosen = { id: number; name: string; agentId: string; agent: { name: string } };

/** Those that still exist, by agent. One of another client's agent refuses them all. */
async function callsByAgent(db: Database, ids: number[], person: Person): Promise<Map<string, Chosen[]>> {
  const calls: Chosen[] = [];
  for await (const batch of inBatches(new Set(ids))) {
    const select = { id: true, name: true, agentId: true, agent: { select: { name: true } } };
    const found = await db.call.findMany({ where: { id: { in: batch }, agent: agentsOf(person) }, select });
    if (person.client !== null && found.length < batch.length) throw notAllowed();
    calls.push(...found);
  }
  return groupedBy(calls, ({ agentId }) => agentId);
}

/** Answers whether all is gone. If not, a job that had read a call is running, and the rest goes when it ends. */
export async function deleteChosenCalls(db: Database, ids: number[], person: Person): Promise<boolean> {
  const byAgent = await callsByAgent(db, ids, person);
  for (const [agentId, all] of byAgent) {
    for await (const calls of inBatches(all)) {
      const summary = `${calls.length === 1 ? "A call was" : `${calls.length} calls were`} deleted.`;
      const evidence = { call: calls.map(({ name }) => name).join(", ") };
      await db.$transaction(async (tx) => {
        await deleteCalls(
          tx,
          agentId,
          calls.map(({ id }) => id),
        );
        await audit(tx, { kind: "deletion", agentId, by: person.name, summary, evidence });
      });
    }
  }
  await finishErasures(db);
  return (await db.erasure.count({ where: { agentId: { in: [...byAgent.keys()] } } })) === 0;
}

/** All that is stored of these calls, as JSON text to hand to their caller. Their number and address are not masked. */
export async function exportChosenCalls(db: Database, ids: number[], person: Person): Promise<string> {
  const exported: object[] = [];
  for (const [agentId, all] of await callsByAgent(db, ids, person)) {
    for await (const batch of inBatches(all)) {
      for (const { call, startedAt } of await storedCalls(db, { id: { in: batch.map(({ id }) => id) } })) {
        const turns = call.turns.map((turn) => ({
          caller: turn.caller,
          agent: turn.reply,
          tools: toolCallsOf(turn).map(({ name, arguments: given, result }) => ({ name, arguments: given, result })),
        }));
        const { id, context, extracted, qa } = call;
        const handedOver = call.handedOver?.map(({ caller, reply }) => ({ caller, agent: reply }));
        exported.push({ id, agentName: all[0]?.agent.name, startedAt, context, turns, handedOver, extracted, qa });
      }
    }
    await audit(db, { kind: "access", agentId, by: person.name, summary: `Exported ${counted(all.length, "call")}.` });
  }
  return JSON.stringify({ calls: exported }, null, 2);
}
