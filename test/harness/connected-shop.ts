import { onTestFinished } from "vitest";
import { connectAgent } from "@/lib/features/sync/connect-agent";
import { addConnection } from "@/lib/features/sync/connections";
import { syncNow } from "@/lib/features/sync/start-sync";
import { DOGRAH_KEY } from "@/test/fakes/dograh";
import { startShopDograh } from "@/test/fakes/dograh-bike-shop";
import { CALLS, DOCUMENT_ID } from "@/test/fixtures/bike-shop";
import { VIEWS } from "./views";

/**
 * The bike shop as a connected agent of a workshop, with its calls checked. It can be given to `workshop.repair`.
 * `definition` replaces the workflow and `calls` the first calls. `prepare` changes Dograh before the first sync.
 */
export async function connectShop({ db, keys, work }, options = {}) {
  const { readOnly = false, definition, calls = CALLS, prepare } = options;
  const shop = await startShopDograh(definition);
  onTestFinished(shop.fake.close);
  for (const call of calls) shop.addCall(call);
  prepare?.(shop);
  const { connectionId } = await addConnection(keys, { url: shop.fake.url, key: DOGRAH_KEY, readOnly }, "Owner");
  const agentId = await connectAgent(keys, { connectionId, workflowId: 7, documents: [DOCUMENT_ID] }, "Owner");
  await work();

  /** Makes `priceCall`s happen on Dograh's live version, then syncs and works off the queue. */
  async function arrive(...made) {
    for (const call of made) shop.addCall(call);
    await syncNow(db, agentId);
    await work();
  }
  const failureId = (await db.failure.findFirst({ where: { agentId } }))?.id;
  const view = (params = {}) => VIEWS.failure(db, { id: failureId, ...params });
  return { ...shop, agentId, connectionId, failureId, view, arrive, sync: () => arrive() };
}
