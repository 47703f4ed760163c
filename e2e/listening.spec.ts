import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { DOCUMENT_ID, priceCall } from "@/test/fixtures/bike-shop";
import { test } from "./connected";
import { button, openTab } from "./fixtures";
import { inspect } from "./inspect";

/** A minute of silence, at 8 kHz and 8 bits. */
function silence() {
  const header = "52494646ffffffff57415645666d74201000000001000100401f0000401f0000010008006461746100530700";
  return Buffer.concat([Buffer.from(header, "hex"), Buffer.alloc(480_000, 128)]);
}

function addRecordedCall({ addCall, fake }) {
  fake.files.set("recordings/call.wav", silence());
  const tags = [{ tag: "WRONG_PRICE", reason: "The caller doubted the price." }];
  const { logs } = addCall(priceCall("", "Brake bleed", 5), {
    recording_url: "recordings/call.wav",
    initial_context: { caller_number: "+14155550142" },
    gathered_context: { extracted_variables: { work: "brake bleed" } },
    annotations: { qa_review: { node_results: { all: { node_name: "whole_call", tags, score: 3 } } } },
  });
  const events = logs.realtime_feedback_events;
  for (const event of events) event.timestamp = "2026-06-01T10:00:31Z";
  events.unshift({ type: "rtf-bot-text", turn: 0, timestamp: "2026-06-01T10:00:00Z", payload: { text: "Hello!" } });
}

async function waitForChecks(page, { origin }) {
  const list = page.getByRole("list", { name: "Failures" });
  await expect(async () => {
    await page.goto(`${origin}/inbox`);
    await expect(list).toContainText("2 calls", { timeout: 1_000 });
  }).toPass();
}

test.use({ prepare: { shop: addRecordedCall } });

test("a designer steps through a failure's wrong answers, and hears one from its turn", async ({ shop, page }) => {
  await waitForChecks(page, shop);
  await page.getByRole("link", { name: /Prices/ }).click();
  const answers = page.getByRole("region", { name: "2 wrong answers" });
  const verdict = page.getByRole("region", { name: "Verdict", exact: true });
  await expect(verdict).toContainText("1 of 2");
  await page.keyboard.press("w");
  await expect(verdict).toContainText("2 of 2");
  await button(answers, "brake bleed").click();
  await expect(verdict).toContainText("$55");
  await button(page, "Listen from turn 2").click();
  await expect
    .poll(() => page.getByLabel("Recording").evaluate((audio) => audio.readyState > 1 && audio.currentTime))
    .toBeGreaterThanOrEqual(30);
  await inspect(page, "wrong-answers");
  await button(page, "Read the whole call").click();
  await expect(page.getByRole("dialog")).toContainText(/Extracted variables.*brake bleed.*WRONG_PRICE/);
  await inspect(page, "call-with-qa");
  await page.keyboard.press("Escape");
  await button(page, "Start a repair").click();
  await expect(button(page, "Promote to live as v2")).toBeVisible();
  await page.setViewportSize({ width: 390, height: 800 });
  const table = page.getByRole("table");
  await expect(async () => {
    await table
      .getByRole("columnheader")
      .first()
      .evaluate((first) => first.scrollIntoView({ block: "center" }));
    await expect(table.getByRole("columnheader").last()).toBeInViewport({ ratio: 0.9, timeout: 1_000 });
  }).toPass({ timeout: 20_000 });
  await inspect(page, "replays-phone");
  await page.setViewportSize({ width: 1440, height: 900 });

  shop.fake.documents.length = 0;
  shop.fake.addDocument(DOCUMENT_ID, "prices.md", "- Tune-up: $99");
  await page.goto(`${shop.origin}/settings/connections`);
  await button(page, "Sync now").click();
  await button(page, "Move connection").click();
  await inspect(page, "move-connection");
  await page.goto(`${shop.origin}/agents/${shop.agentId}`);
  await expect(button(page, "Use Dograh's copy")).toBeVisible();
  await inspect(page, "dograh-copy");
  await page.setViewportSize({ width: 390, height: 800 });
  await openTab(page, "Calls");
  await expect(page.getByRole("table", { name: "Calls" }).getByText("Wrong").first()).toBeInViewport({ ratio: 1 });
  await inspect(page, "calls-phone");
});

test("an admin finds one caller's calls, exports them and deletes them", async ({ shop, page }) => {
  await waitForChecks(page, shop);
  await page.goto(`${shop.origin}/settings/callers`);
  await page.getByLabel("Number or name").fill("(415) 555-0142");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export 1 call").click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain("A brake bleed is $5.");
  await inspect(page, "callers");
  await button(page, "Delete 1 call").click();
  await button(page, "Delete for good").click();
  await expect(page.getByRole("table", { name: "Calls" })).toBeHidden();
});

test("a double click adds one channel, which can be given its clients", async ({ shop, page }) => {
  await page.goto(`${shop.origin}/settings/alerts`);
  await button(page, "Add a channel").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name").fill("Desk");
  await dialog.getByRole("textbox", { name: "Address" }).fill(`${shop.fake.url}/hook`);
  await dialog.getByRole("button", { name: /^Add/ }).evaluate((add) => [add.click(), add.click()]);
  await expect(dialog).toBeHidden();
  await page.reload();
  await expect(button(page, "Send a test")).toHaveCount(1);

  await page.goto(`${shop.origin}/agents/${shop.agentId}/settings`);
  await page.getByRole("textbox", { name: "Client" }).fill("First client");
  await page.keyboard.press("Enter");
  await expect(async () => {
    await page.goto(`${shop.origin}/settings/alerts`, { waitUntil: "networkidle" });
    await button(page, "Choose clients").click({ timeout: 1_000 });
  }).toPass();
  await dialog.getByLabel("Only these clients").check();
  await dialog.getByLabel("First client").check();
  await inspect(page, "channel-clients");
  await button(dialog, "Save").click();
  await expect(page.getByText(/Slack · .* · First client/)).toBeVisible();
});
