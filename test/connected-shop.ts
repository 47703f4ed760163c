import { onTestFinished } from "vitest";
import { seal } from "@/lib/auth/secret";
import { callFromRun } from "@/lib/calls/dograh-run";
import { redactDefinition } from "@/lib/dograh/secrets/redact";
import { startCheck } from "@/lib/jobs/start-jobs";
import { createAgent } from "@/lib/store/agents";
import { saveCalls } from "@/lib/store/save-calls";
import { liveVersion } from "@/lib/store/versions";
import { CALLS, knowledgeFile } from "./bike-shop";
import { DOGRAH_KEY } from "./fake-dograh";
import { startShopDograh } from "./fake-dograh-bike-shop";
import { VIEWS } from "./views";

/**
 * The bike shop as a connected agent of a workshop, with its calls checked. It can be given to `workshop.repair`.
 * `definition` replaces the workflow, and `calls` the first calls.
 */
export async function connectShop(
  { db, keys, work },
  { readOnly = false, definition = undefined, calls = CALLS } = {},
) {
  const shop = await startShopDograh(definition);
  onTestFinished(shop.fake.close);
  const workflow = redactDefinition(shop.live().workflow_json);
  const agentId = await createAgent(db, { name: "Bike shop", workflow, tools: [], documents: [knowledgeFile()] });
  await db.version.updateMany({ where: { agentId }, data: { dograhId: shop.live().id } });
  const links = { create: { agentId, workflowId: 7 } };
  const sealedKey = seal(keys.secret, DOGRAH_KEY);
  const connection = await db.connection.create({ data: { url: shop.fake.url, sealedKey, readOnly, links } });

  /** Makes `priceCall`s happen on Dograh's live version, then syncs and works off the queue. */
  async function arrive(...made) {
    const live = await liveVersion(db, agentId);
    const read = made.map((call) => callFromRun(shop.addCall(call), live.workflow, []));
    await saveCalls(db, agentId, read, live.id);
    await startCheck(db, agentId);
    await work();
  }
  await arrive(...calls);
  const failureId = (await db.failure.findFirst({ where: { agentId } }))?.id;
  const view = (params = {}) => VIEWS.failure(db, { id: failureId, ...params });
  return { ...shop, agentId, connectionId: connection.id, failureId, view, arrive, sync: () => arrive() };
}
