import { expect } from "@playwright/test";
import { DOGRAH_KEY } from "@/test/fakes/dograh";
import { startShopDograh } from "@/test/fakes/dograh-bike-shop";
import { startReceiver } from "@/test/fakes/receiver";
import { CALLS, SHOP_MODELS } from "@/test/fixtures/bike-shop";
import { test as base, button, go } from "./fixtures";
import { consoleErrors, inspect } from "./inspect";

const test = base.extend({
  shop: async ({ browserName: _ }, use) => {
    const shop = await startShopDograh();
    const initial_context = { runtime_configuration: { llm_provider: "openai", llm_model: SHOP_MODELS.agentModel } };
    for (const call of [...CALLS, ...CALLS.slice(1), ...CALLS.slice(1)]) shop.addCall(call, { initial_context });
    await use(shop);
    await shop.fake.close();
  },
  receiver: async ({ browserName: _ }, use) => {
    const receiver = await startReceiver();
    await use(receiver);
    receiver.close();
  },
});

async function connect(page, origin, { fake }) {
  await page.goto(`${origin}/connect`);
  await page.getByLabel("Address").fill(fake.url);
  await page.getByLabel("API key").fill(DOGRAH_KEY);
  await button(page, "Test connection").click();
  await button(page, "Continue").click();
  await page.getByRole("checkbox", { name: "Bike shop" }).check();
  await button(page, "Continue").click();
  await expect(page.getByRole("checkbox", { name: "prices.md" })).toBeChecked();
  await button(page, "Continue").click();
  await button(page, "Import 1 agent").click();
  await expect(page.getByText("13 calls imported")).toBeVisible();
}

test("an admin adds a channel and tests it", async ({ page, server, receiver }) => {
  const errors = consoleErrors(page);
  await page.goto(`${server.origin}/settings/alerts`);
  await expect(page.getByText("Nobody is alerted yet")).toBeVisible();
  await button(page, "Add a channel").click();
  await page.getByLabel("Signed webhook").check();
  await page.getByLabel("Name").fill("<b>On call</b>");
  await page.getByLabel("Address", { exact: true }).fill("nowhere");
  await button(page, "Add channel").click();
  await expect(page.getByRole("dialog")).toContainText("Enter the whole address");
  await inspect(page, "alerts-add");
  await page.getByLabel("Address", { exact: true }).fill(receiver.url);
  await button(page, "Add channel").click();
  await expect(page.getByLabel("Signing key", { exact: true })).toHaveValue(/^whsec_/);
  await button(page, "Done").click();

  const card = page.getByRole("article", { name: "<b>On call</b>" });
  receiver.replies.push({ status: 500 });
  await button(card, "Send a test").click();
  await expect(card.getByRole("alert")).toContainText("answered 500");
  await button(card, "Send a test").click();
  await expect(card.getByRole("listitem")).toContainText("Sent");
  await card.getByLabel("Weekly summary").click();
  await expect(card.getByLabel("Weekly summary")).not.toBeChecked();
  await inspect(page, "alerts");
  await page.reload();
  await expect(card.getByLabel("Weekly summary")).not.toBeChecked();
  expect(await page.content()).not.toMatch(/SECRET-hook|whsec_/);
  await button(card, "Remove").click();
  await button(page, "Remove channel").click();
  await expect(page.getByText("Nobody is alerted yet")).toBeVisible();
  expect(errors).toEqual([]);
});

test("an admin turns auto-promotion on, sees what holds a patch, and finds its release in the log", async ({
  page,
  server,
  shop,
}) => {
  test.slow();
  const errors = consoleErrors(page);
  await connect(page, server.origin, shop);
  await go(page, "Agents");
  await page.getByRole("link", { name: "Bike shop", exact: true }).click();
  await page.getByRole("link", { name: "Automation" }).click();
  await expect(page.getByRole("switch", { name: "Promote without review" })).not.toBeChecked();
  const automation = page.url();
  await page.getByRole("switch", { name: "Repair new failures" }).click();
  await page.getByRole("switch", { name: "Promote without review" }).click();
  await page.getByLabel("Minimum real calls replayed").fill("13");
  await page.getByLabel("Minimum confidence").fill("100");
  await button(page, "Save automation").click();
  await expect(page.getByText("must be from 50 to 99.9")).toBeVisible();
  await page.getByLabel("Minimum confidence").fill("92.5");
  await button(page, "Pause everywhere").click();
  await expect(button(page, "Resume everywhere")).toBeVisible();
  await button(page, "Save automation").click();
  await expect(page.getByText("Saved.", { exact: true })).toBeVisible();
  await inspect(page, "automation");

  await go(page, "Inbox");
  await page.getByRole("link", { name: /stated a value/ }).click();
  await expect(page.getByRole("region", { name: "Auto-promotion" })).toContainText("paused auto-promotion");
  await page.getByRole("region", { name: "Auto-promotion" }).scrollIntoViewIfNeeded();
  await inspect(page, "automation-holds");
  expect(shop.writes()).toEqual([]);

  await page.goto(automation);
  await button(page, "Resume everywhere").click();
  await expect(page.getByRole("region", { name: "Watch" })).toContainText("Too early to tell");
  expect(shop.live().version_number).toBe(2);
  await inspect(page, "automation-promoted");

  await page.getByRole("region", { name: "Watch" }).getByRole("link", { name: "Audit log" }).click();
  const entries = page.getByRole("list", { name: "Entries" }).getByRole("listitem");
  await entries.first().getByText("Evidence").click();
  await expect(entries.first()).toContainText(/v2 is live.*thorough replay on 13 real calls.*Regraft/);
  await inspect(page, "audit");
  await button(page, "Kind").click();
  await page.getByRole("menuitemradio", { name: "Rollback" }).click();
  await expect(page.getByText("No entry matches")).toBeVisible();
  await button(page, "Clear the filters").click();
  await expect(entries.filter({ hasText: "Paused auto-promotion" })).toHaveCount(1);
  expect(errors).toEqual([]);
});
