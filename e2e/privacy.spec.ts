import { expect } from "@playwright/test";
import { startFakeOpenAi } from "@/test/fakes/openai";
import { CALLS, callsFile, SHOP_MODELS, shopFiles, shopScript } from "@/test/fixtures/bike-shop";
import { addAgent, test as base, button, openFailure, openTab } from "./fixtures";
import { consoleErrors, inspect } from "./inspect";

const test = base.extend({
  /** A scripted model at an address that does not count as this machine. */
  outside: async ({ browserName: _ }, use) => {
    base.skip(process.platform === "darwin", "macOS answers on 127.0.0.1 alone.");
    const model = await startFakeOpenAi(shopScript, "127.0.0.2");
    await use({ ...model, host: new URL(model.baseUrl).host });
    await model.close();
  },
});

test("an outside model gets no transcript until it is allowed, which is offered where it is saved", async ({
  server,
  outside,
  page,
}) => {
  test.slow();
  const errors = consoleErrors(page);
  const notice = page.getByText(`The models at ${outside.host} are not allowed to receive the transcripts of`);
  await addAgent(page, { ...shopFiles({ name: "First shop" }), calls: [] });
  await expect(page.getByRole("heading", { name: "First shop" })).toBeVisible();
  await page.goto(`${server.origin}/settings`);
  await page.getByLabel("Endpoint address").fill(outside.baseUrl);
  await page.getByLabel("Agent model").fill(SHOP_MODELS.agentModel);
  await page.getByRole("textbox", { name: "Judge model" }).fill(SHOP_MODELS.judgeModel);
  await button(page, "Save models").click();
  await expect(notice).toContainText("First shop");
  await page.goto(server.origin);
  await expect(page.getByRole("region", { name: "Get to your first checked call" })).toContainText(outside.host);
  await inspect(page, "not-allowed-checklist");

  await addAgent(page, shopFiles({ name: "Second shop" }));
  await expect(notice).toContainText("Second shop");
  await openFailure(page);
  const failure = page.url();
  await expect(notice).toBeVisible();
  await button(page, "Start a repair").click();
  await expect(button(page, "Resume")).toBeVisible();
  await inspect(page, "not-allowed-repair");
  expect(outside.requests).toEqual([]);

  await page.goto(`${server.origin}/settings`);
  await expect(notice).toContainText("2 agents");
  await expect(page.getByRole("region", { name: "Tries per repair" })).toContainText(
    /Standard.*Estimate: [\d,]+ model requests.*Thorough.*Estimate: [\d,]+ model requests/,
  );
  await button(page, "Allow for all").scrollIntoViewIfNeeded();
  await inspect(page, "not-allowed-settings");
  await button(page, "Allow for all").click();
  await expect(notice).toBeHidden();
  await page.getByRole("navigation", { name: "Settings" }).getByRole("link", { name: "Privacy" }).click();
  const first = page.getByRole("region", { name: "First shop" }).getByRole("switch", { name: outside.host });
  await expect(first).toBeChecked();
  await first.click();
  await expect(first).not.toBeChecked();
  await inspect(page, "privacy");

  await page.goto(failure);
  await button(page, "Resume").click();
  await expect(page.getByText("Recommended")).toBeVisible();
  expect(JSON.stringify(outside.requests)).toContain("How much is a tune-up?");
  expect(errors).toEqual([]);
});

test("a call is deleted with what was said in it, and retention asks before it deletes", async ({ server, page }) => {
  test.slow();
  const dialog = (name) => page.getByRole("dialog", { name });
  const old = CALLS.map((call) => ({ ...call, startedAt: "2020-01-01T10:00:00Z" }));
  await addAgent(page, { ...shopFiles(), calls: [callsFile(old)] });
  await openFailure(page);
  await button(page, "Start a repair").click();
  await expect(page.getByText("Recommended")).toBeVisible();
  await button(page, "Read the whole call").click();
  await button(dialog("Call wrong"), "Delete").click();
  await expect(dialog("Delete this call?")).toContainText("cannot be undone");
  await inspect(page, "delete-call");
  await button(page, "Delete the call").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page.getByText("Its calls were deleted", { exact: true })).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(/tune-up is|is a tune-up/i);
  await inspect(page, "repair-deleted");
  await page.getByRole("link", { name: "Bike shop" }).click();
  await openTab(page, "Calls");
  await expect(page.getByRole("row", { name: /How much/ })).toHaveCount(4);

  await page.goto(`${server.origin}/settings/privacy`);
  await page.getByLabel("Days to keep a call").fill("30");
  await button(page, "Save retention").click();
  await expect(dialog("Delete older calls?")).toContainText("4 calls are older than 30 days");
  await inspect(page, "retention");
  await button(page, "Cancel").click();
  await page.reload();
  await expect(page.getByLabel("Days to keep a call")).toHaveValue("");
});
