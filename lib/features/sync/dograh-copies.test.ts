import { expect, it } from "vitest";
import { saveDocuments } from "@/lib/features/agents/change-knowledge";
import { DOGRAH_KEY } from "@/test/fakes/dograh";
import { DOCUMENT_ID, priceCall } from "@/test/fixtures/bike-shop";
import { fileOf } from "@/test/fixtures/builders";
import { connectShop } from "@/test/harness/connected-shop";
import { VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { connectAgent } from "./connect-agent";
import { addConnection, disconnect } from "./connections";
import { keepOwnVersion, takeDograhCopy } from "./dograh-copies";

async function correctedShop() {
  const workshop = await openWorkshop();
  const { db, work } = workshop;
  const shop = await connectShop(workshop, { calls: [priceCall("", "Tune-up", 95)] });
  const { agentId, fake } = shop;
  await saveDocuments(db, agentId, [fileOf("prices.md", "- Tune-up: $95")], null);
  await work();
  return {
    ...workshop,
    ...shop,
    offered: () => VIEWS.dograhCopies(db, { agentId }),
    truth: async () => (await VIEWS.knowledge(db, { id: agentId, search: "tune" })).facts.map(({ value }) => value),
    changeInDograh(price) {
      fake.documents.length = 0;
      fake.addDocument(DOCUMENT_ID, "prices.md", `- Tune-up: $${price}`);
      return shop.sync();
    },
  };
}

it("keeps a corrected document when its agent is connected again", async () => {
  const { db, keys, work, fake, agentId, connectionId, offered, truth } = await correctedShop();
  await disconnect(db, connectionId, "Owner");
  const added = await addConnection(keys, { url: fake.url, key: DOGRAH_KEY, readOnly: false }, "Owner");
  expect(await connectAgent(keys, { ...added, workflowId: 7, documents: [DOCUMENT_ID] }, "Owner")).toBe(agentId);
  await work();
  expect([await truth(), await offered()]).toEqual([["$95"], []]);
  expect(await db.call.findMany()).toMatchObject([{ status: "correct" }]);
});

it("offers each later copy of Dograh's once, and takes none by itself", async () => {
  const { db, keys, agentId, sync, offered, truth, changeInDograh } = await correctedShop();
  await changeInDograh(99);
  const [declined] = await offered();
  expect([declined, await truth()]).toMatchObject([{ name: "prices.md", replaces: true }, ["$95"]]);
  await keepOwnVersion(db, { agentId, version: declined.version });
  await sync();
  expect(await offered()).toEqual([]);

  await changeInDograh(110);
  await expect(takeDograhCopy(keys, { agentId, version: declined.version }, null)).rejects.toThrow("no longer has");
  await takeDograhCopy(keys, { agentId, version: (await offered())[0].version }, null);
  expect([await truth(), await offered()]).toEqual([["$110"], []]);
});
