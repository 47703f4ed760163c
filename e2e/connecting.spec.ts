import { expect } from "@playwright/test";
import { DOGRAH_KEY } from "@/test/fakes/dograh";
import { shopDefinition, startShopDograh } from "@/test/fakes/dograh-bike-shop";
import { newAgent } from "@/test/fakes/dograh-store";
import { CALLS, priceCall } from "@/test/fixtures/bike-shop";
import { test as base, button } from "./fixtures";
import { inspect } from "./inspect";

const test = base.extend({
  shop: async ({ browserName: _ }, use) => {
    const shop = await startShopDograh();
    await use(shop);
    await shop.fake.close();
  },
});

async function testConnection(page, url, key) {
  await page.getByLabel("Address").fill(url);
  await page.getByLabel("API key").fill(key);
  await button(page, "Test connection").click();
}

async function chooseShop(page, { fake }) {
  await testConnection(page, fake.url, DOGRAH_KEY);
  await button(page, "Continue").click();
  await page.getByRole("checkbox", { name: "Bike shop" }).check();
  await button(page, "Continue").click();
  await expect(page.getByRole("checkbox", { name: "prices.md" })).toBeChecked();
  await button(page, "Continue").click();
}

test("a newcomer connects Dograh, reaches a checked call, and adds the webhook", async ({ page, server, shop }) => {
  const initial_context = { runtime_configuration: { llm_provider: "dograh", llm_model: "default" } };
  for (const call of CALLS) shop.addCall(call, { initial_context });
  shop.addCall(CALLS[1], { initial_context, annotations: { tester: {} } });
  shop.fake.agents.set(8, newAgent("<b>Night line</b>", shopDefinition()));
  const received = [];
  page.on("response", (response) => received.push(response.text().catch(() => "")));

  await page.goto(`${server.origin}/connect`);
  await testConnection(page, shop.fake.url, "dgr_wrong");
  await expect(page.getByText("refused the API key")).toBeVisible();
  await inspect(page, "connect");
  await chooseShop(page, shop);
  await expect(page.getByText("a model that Dograh manages")).toBeVisible();
  await button(page, "Import 1 agent").click();
  await expect(page.getByText("5 calls imported. Left out: 1 run from tests in the editor.")).toBeVisible();
  await button(page, "Compare routes").click();
  await expect(page.getByText("the real call's route in 5 of 5 turns")).toBeVisible();
  await inspect(page, "import");
  await page.getByRole("link", { name: "See this call" }).click();
  await expect(page.getByRole("dialog")).toContainText("A tune-up is $40.");

  await page.goto(`${server.origin}/settings/connections`);
  await button(page, "Set up webhook").click();
  await button(page, "Make a secret").click();
  await expect(page.getByLabel("Secret")).toBeFocused();
  const secret = await page.getByLabel("Secret").inputValue();
  const address = await page.getByRole("dialog").getByLabel("Bike shop").inputValue();
  shop.addCall(priceCall("new", "Flat repair"));
  const cue = async (token) =>
    (await fetch(address, { method: "POST", headers: { authorization: `Bearer ${token}` } })).status;
  expect([await cue("wrong"), await cue(secret)]).toEqual([401, 202]);
  await expect(page.getByText("Last heard from")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByText("6 calls imported")).toBeVisible();
  await inspect(page, "connections");

  shop.fake.interfere = () => [401, { detail: "expired" }];
  await button(page, "Sync now").click();
  await expect(page.getByText("refused the API key")).toBeVisible();
  shop.fake.interfere = () => undefined;
  await button(page, "Replace key").click();
  await page.getByLabel("New API key").fill(DOGRAH_KEY);
  await button(page, "Save").click();
  await expect(page.getByText("refused the API key")).toBeHidden();
  await page.getByRole("link", { name: "Add agents" }).click();
  await expect(page.getByRole("checkbox", { name: "<b>Night line</b>" })).toBeEnabled();
  await page.goBack();
  await button(page, "Disconnect").click();
  await button(page.getByRole("dialog"), "Disconnect").click();
  await expect(page.getByText("Not connected")).toBeVisible();
  expect((await Promise.all(received)).join()).not.toMatch(new RegExp(`SECRET|${DOGRAH_KEY}`));
  expect(shop.writes()).toEqual([]);
});

test("an import that is killed goes on after a restart", async ({ page, server, start, shop }) => {
  for (let count = 600; count > 0; count--) {
    shop.addCall(CALLS[1], { created_at: new Date(Date.now() - 1_000 * count).toISOString() });
  }
  const reached = new Promise((arrived) => {
    shop.fake.interfere = ({ path }) => (path.endsWith("/runs/300") ? new Promise(arrived) : undefined);
  });
  await page.goto(`${server.origin}/connect`);
  await chooseShop(page, shop);
  await button(page, "Import 1 agent").click();
  await reached;
  await expect(page.getByText("Importing calls: 256 of 600 runs")).toBeVisible();
  const { search } = new URL(page.url());
  await server.stop("SIGKILL");

  shop.fake.interfere = () => undefined;
  shop.fake.requests.length = 0;
  const restarted = await start();
  await page.goto(restarted.link);
  await page.goto(`${restarted.origin}/connect${search}`);
  await expect(page.getByText("600 calls imported")).toBeVisible();
  expect(shop.fake.requests.filter(({ path }) => /\/runs\/\d+/.test(path))).toHaveLength(600 - 256);
});

test("the import saves and tests the model that was typed, and ticks its step only when it works", async ({
  page,
  server,
  model,
  shop,
}) => {
  const initial_context = { runtime_configuration: { llm_provider: "minimax", llm_model: "own-model" } };
  shop.addCall(CALLS[1], { initial_context });
  shop.fake.agents.set(8, newAgent("Night line", shopDefinition()));
  const call = { type: "function", function: { name: "look_up_opening_hours", arguments: "{}" } };
  model.play(({ model: name, tools }) => {
    if (name === "mistyped") return { status: 404, body: { error: "No such model" } };
    return tools ? { tool_calls: [call] } : { content: '{"sum": 5}' };
  });
  const tick = page.getByRole("list", { name: "Steps" }).getByRole("listitem").nth(3).getByLabel("Done");
  async function type(name) {
    await button(page, "Change the model").click();
    await page.getByLabel("Endpoint address").fill(model.baseUrl);
    await page.getByLabel("Agent model").fill(name);
    await button(page, "Import 1 agent").click();
  }

  await page.goto(`${server.origin}/connect`);
  await chooseShop(page, shop);
  await expect(button(page, "Change the model")).toBeVisible();
  const modelStep = new URL(page.url());
  await type("mistyped");
  await expect(page.getByText("Nothing was imported")).toBeVisible();
  await expect(page.getByText("No such model").first()).toBeVisible();
  await inspect(page, "model-refused");

  await page.getByLabel("Agent model").fill("");
  await page.getByLabel("API key").fill("typed-key");
  await button(page, "Import 1 agent").click();
  await expect(page.getByText("1 call imported")).toBeVisible();
  await expect(tick).toBeVisible();
  const tested = model.requests.findIndex((request) => request.model === "own-model");
  expect(model.requests[tested].temperature).toBe(1);
  expect(model.headers[tested].authorization).toBe("Bearer typed-key");

  modelStep.searchParams.set("agents", "8");
  await page.goto(modelStep.href);
  await type("mistyped");
  await button(page, "Import anyway").click();
  await expect(page.getByRole("article", { name: "Night line" })).toBeVisible();
  await expect(page.getByText("no model was set or one failed its test")).toBeVisible();
  await expect(tick).toBeHidden();
  await inspect(page, "import-without-model");
  await page.getByRole("link", { name: "Set up a model" }).click();
  await expect(page.getByLabel("Agent model")).toHaveValue("mistyped");
});
