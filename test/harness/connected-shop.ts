import { onTestFinished } from "vitest";
import { connectAgent } from "@/lib/features/sync/connect-agent";
import { addConnection } from "@/lib/features/sync/connections";
import { syncNow } from "@/lib/features/sync/start-sync";
import { DOGRAH_KEY } from "@/test/fakes/dograh";
import { startShopDograh } from "@/test/fakes/dograh-bike-shop";
import { CALLS, DOCUMENT_ID } from "@/test/fixtures/bike-shop";

/**
 * The bike shop as a connected agent of a workshop, with its calls checked. It can be given to `workshop.repair`, or
 * be `repaired` already. `definition` replaces the workflow and `calls` the first calls. `prepare` changes Dograh
 * before the first sync.
 */
export async function connectShop({ db, keys, work, shopOf, prepareRepaired }, options = {}) {
  const { readOnly = false, definition, calls = CALLS, prepare, repaired = false } = options;
  const shop = await startShopDograh(definition);
  onTestFinished(shop.fake.close);
  for (const call of calls) shop.addCall(call);
  prepare?.(shop);
  async function connect() {
    const { connectionId } = await addConnection(keys, { url: shop.fake.url, key: DOGRAH_KEY, readOnly }, "Owner");
    const agentId = await connectAgent(keys, { connectionId, workflowId: 7, documents: [DOCUMENT_ID] }, "Owner");
    await work();
    return shopOf(agentId);
  }
  const recipe = ["connected", options, prepare && shop.fake.url];
  const connected = await (repaired ? prepareRepaired(recipe, connect) : connect());
  const { agentId } = connected;
  const { connectionId } = await db.dograhLink.findUniqueOrThrow({ where: { agentId } });
  // Copied rows name the stand-in of the test that made them.
  await db.connection.update({ where: { id: connectionId }, data: { url: shop.fake.url } });
  /** Makes `priceCall`s happen on Dograh's live version, then syncs and works off the queue. */
  async function arrive(...made) {
    for (const call of made) shop.addCall(call);
    await syncNow(db, agentId);
    await work();
  }
  return { ...shop, ...connected, connectionId, arrive, sync: () => arrive() };
}
