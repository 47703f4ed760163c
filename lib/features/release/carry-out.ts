import { setTimeout } from "node:timers/promises";
import { Refusal } from "@/lib/base/refusal";
import type { Database, Keys } from "@/lib/store/database";
import { openDograh } from "@/lib/store/queries/dograh-link";
import { withLease } from "@/lib/store/queue/leases";
import type { Order } from "./order";
import { releaseAsFile } from "./release-as-file";
import { releaseToDograh } from "./release-to-dograh";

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

/** Answers with the new version's number. The same order given twice makes one release. */
export function carryOut(keys: Keys, order: Order): Promise<number> {
  return inTurn(keys.db, order.agentId, async (lost) => {
    const connected = await openDograh(keys, order.agentId, lost);
    if (connected) return releaseToDograh(keys, connected, order);
    // A file changes nothing for callers until a person carries it over.
    if (order.actor.automatic)
      throw new Refusal(`The agent is no longer connected, so Dograh still runs v${order.seenLive}.`);
    return releaseAsFile(keys.db, order);
  });
}
