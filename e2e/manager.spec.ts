import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { shopFiles } from "@/test/fixtures/bike-shop";
import { addAgent, button, go, openFailure, test } from "./fixtures";
import { consoleErrors, inspect } from "./inspect";

const NAME = "=Café <img src=x>";

test.use({ timezoneId: "Asia/Kathmandu" });

test("a manager reads the figures, opens their rows, and takes them to a spreadsheet", async ({ server: _, page }) => {
  const errors = consoleErrors(page);
  const main = page.getByRole("main");
  const openStatistics = () => go(page, "Statistics");
  const tile = (label) => main.locator("dl > div", { has: page.getByText(label, { exact: true }) });
  await openStatistics();
  await expect(main).toContainText("No agent to count yet");

  await addAgent(page, shopFiles({ name: NAME }));
  await openFailure(page);
  await button(page, "Start a repair").click();
  await button(page, /Promote/).click({ trial: true });

  await openStatistics();
  await expect(page.getByRole("heading", { name: "2 of 3 patches rejected" })).toBeVisible();
  await expect(tile("Wrong-answer rate")).toContainText("1 of 5");
  await expect(tile("Time to fix")).toContainText("–");
  await expect(main).toContainText(/Days are those of Asia\/Kat/);
  await tile("Repairs waiting now").getByRole("link", { name: "1 waiting" }).click();
  await page.getByRole("link", { name: /stated a value/ }).click();
  await button(page, /Promote/).click();
  await expect(main).toContainText("v2 is live");

  await openStatistics();
  await expect(page.getByRole("row", { name: /Still live/ })).toContainText("1");
  await expect(tile("Time to fix")).toContainText("median of 1 failure");
  await expect(main.locator(".recharts-reference-line")).toHaveCount(1);
  await inspect(page, "statistics");
  await button(page, "Table").click();
  await expect(page.getByRole("table", { name: "Wrong-answer rate" }).getByRole("row").nth(1)).toContainText("1 of 5");
  await button(page.getByRole("group", { name: "Split by" }), "Agent").click();
  await expect(page.getByRole("table", { name: "Rejections by agent" })).toContainText(NAME);

  await page
    .getByRole("row", { name: /Did not fix it/ })
    .getByRole("link")
    .click();
  await expect(page.getByRole("row", { name: /Rejected by replay/ })).toHaveCount(2);
  await inspect(page, "statistics-rows");
  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download CSV" }).click();
  const [, ...lines] = readFileSync(await (await downloading).path(), "utf8")
    .trim()
    .split("\r\n");
  expect(lines).toEqual(Array(2).fill(expect.stringContaining(`"'${NAME}"`)));

  await page.goBack();
  await page.getByLabel("From", { exact: true }).fill("2020-01-01");
  await expect(page).toHaveURL(/from=2020-01-01.*zone=Asia/);
  await expect(page.getByRole("heading", { name: "Wrong-answer rate by month" })).toBeVisible();
  await page.getByLabel("To", { exact: true }).fill("2020-01-31");
  await page.reload();
  await expect(main).toContainText("No patch was written in these dates");
  expect(errors).toEqual([]);
});
