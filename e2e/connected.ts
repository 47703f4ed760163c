import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { saveDocuments } from "@/lib/features/agents/change-knowledge";
import { connectAgent } from "@/lib/features/sync/connect-agent";
import { addConnection } from "@/lib/features/sync/connections";
import { openStore } from "@/lib/store/open-store";
import { DOGRAH_KEY } from "@/test/fakes/dograh";
import { startShopDograh } from "@/test/fakes/dograh-bike-shop";
import { CALLS, DOCUMENT_ID } from "@/test/fixtures/bike-shop";
import { fileOf } from "@/test/fixtures/graph-parts";
import { test as base } from "./fixtures";
import { consoleErrors } from "./inspect";

export const test = base.extend({
  /** Changes the stand-in Dograh before it is connected. `verified` takes the place of its price list in the knowledge. */
  prepare: [{}, { option: true }],

  /** A server with the bike shop connected, and the page signed in to it. */
  shop: async ({ start, page, prepare }, use) => {
    const shop = await startShopDograh();
    for (const call of CALLS) shop.addCall(call);
    prepare.shop?.(shop);
    const folder = mkdtempSync(join(tmpdir(), "regraft-e2e-"));
    const store = await openStore(folder);
    const { connectionId } = await addConnection(
      store,
      { url: shop.fake.url, key: DOGRAH_KEY, readOnly: false },
      "Owner",
    );
    const agentId = await connectAgent(store, { connectionId, workflowId: 7, documents: [DOCUMENT_ID] }, "Owner");
    if (prepare.verified) await saveDocuments(store.db, agentId, [fileOf("prices.md", prepare.verified)], null);
    await store.close();
    const server = await start("--data", folder);
    const errors = consoleErrors(page);
    await page.goto(server.link);
    const withPrompt = (id, prompt) => {
      const definition = structuredClone(shop.live().workflow_json);
      definition.nodes.find((node) => node.id === id).data.prompt = prompt;
      return definition;
    };
    await use({
      ...shop,
      withPrompt,
      agentId,
      origin: server.origin,
      versions: `${server.origin}/agents/${agentId}/versions`,
    });
    expect(errors).toEqual([]);
    await page.goto("about:blank");
    await server.stop();
    await shop.fake.close();
    rmSync(folder, { recursive: true });
  },
});
