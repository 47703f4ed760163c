import { setTimeout } from "node:timers/promises";
import { Refusal } from "@/lib/base/refusal";
import type { Database } from "@/lib/store/database";
import { withLease } from "@/lib/store/queue/leases";

/** Longer than the lease of a process that was killed. */
const LONGEST_WAIT_MS = 20_000;

export const leaseOn = (agentId: string): string => `release:${agentId}`;

/** One agent's releases take turns, in every process. */
export async function inTurn<Value>(
  db: Database,
  agentId: string,
  work: (lost: AbortSignal) => Promise<Value>,
): Promise<Value> {
  for (const deadline = Date.now() + LONGEST_WAIT_MS; Date.now() < deadline; await setTimeout(50)) {
    const done = await withLease(db, leaseOn(agentId), work);
    if (done) return done.value;
  }
  throw new Refusal("Another release of this agent is under way. Nothing was changed; try again once it has ended.");
}
