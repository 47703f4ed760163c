import { Refusal } from "@/lib/base/refusal";
import type { Keys } from "@/lib/store/database";
import { openDograh } from "@/lib/store/queries/dograh-link";
import type { Order } from "./order";
import { releaseAsFile } from "./release-as-file";
import { releaseToDograh } from "./release-to-dograh";
import { inTurn } from "./turns";
import type { PlannedUpload } from "./uploads";
import { uploadAll } from "./uploads";

function attempt(keys: Keys, order: Order): Promise<number | PlannedUpload[]> {
  return inTurn(keys.db, order.agentId, async (lost) => {
    const connected = await openDograh(keys, order.agentId, lost);
    if (connected) return releaseToDograh(keys, connected, order);
    // A file changes nothing for callers until a person carries it over.
    if (order.actor.automatic)
      throw new Refusal(`The agent is no longer connected, so Dograh still runs v${order.seenLive}.`);
    return releaseAsFile(keys.db, order);
  });
}

/** Answers with the new version's number. The same order given twice makes one release. */
export async function carryOut(keys: Keys, order: Order): Promise<number> {
  const first = await attempt(keys, order);
  if (typeof first === "number") return first;
  await uploadAll(keys, order, first);
  // Processing takes a while, so everything is decided afresh.
  const second = await attempt(keys, order);
  if (typeof second === "number") return second;
  throw new Refusal("Dograh no longer lists a document that was just uploaded. Nothing was published; try again.");
}
