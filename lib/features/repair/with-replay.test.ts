import { expect, it } from "vitest";
import { onLocalServer } from "@/test/fakes/openai";
import { SHOP_MODELS, shopScript } from "@/test/fixtures/bike-shop";
import { openWorkshop } from "@/test/harness/workshop";

async function repairOn(server) {
  const agent = onLocalServer(shopScript, server);
  const { addShop, repair, model } = await openWorkshop((request) =>
    request.model === SHOP_MODELS.agentModel ? agent(request) : shopScript(request),
  );
  const shop = await addShop();
  return { ...(await repair(shop)), job: (await shop.view()).repair.job, requests: model.requests };
}

it.each([
  [{ context: 60 }, "cuts a prompt that is too long"],
  [{ dropsFunctions: true }, "is not shown the agent's functions"],
])("gives no verdict on a server with %j, and names the cause", async (server, cause) => {
  const { survivor, loser, job } = await repairOn(server);
  expect([survivor, loser]).toEqual([undefined, undefined]);
  expect(job).toMatchObject({ status: "failed", message: expect.stringContaining(cause) });
});

it("spends a request or two on checking a sound one", async () => {
  const { survivor, requests } = await repairOn({ context: 4096 });
  expect(survivor).toBeDefined();
  expect(requests.filter(({ max_tokens }) => max_tokens === 1).length).toBeLessThanOrEqual(2);
});
