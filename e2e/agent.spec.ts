import { expect } from "@playwright/test";
import { shopFiles } from "@/test/fixtures/bike-shop";
import { addAgent, button, openFailure, openTab, test } from "./fixtures";
import { consoleErrors, inspect } from "./inspect";

test("an agent's pages show its faults, calls and repairs, and it can be renamed and removed", async ({
  server: _,
  page,
}) => {
  const errors = consoleErrors(page);
  const dialog = page.getByRole("dialog");
  await addAgent(page, shopFiles());
  await expect(page.locator(".react-flow__node", { hasText: /1 wrong/ })).toContainText("prices");
  await inspect(page, "agent");

  await openTab(page, "Calls");
  await page.getByLabel("Search words or callers").fill("BRAKE $55");
  await expect(page.getByRole("table", { name: "Calls" }).getByRole("row")).toHaveText([/What was said/, /is \$55/]);
  await inspect(page, "calls");
  await button(page, "A brake bleed is $55.").click();
  await expect(page).toHaveURL(/call=\d+&turn=\d/);
  await page.reload();
  await expect(dialog.locator("[aria-current=true]")).toContainText("How much is a brake bleed?");
  await inspect(page, "call");
  await button(dialog, "Close").click();
  await button(page, "Wrong answer").click();
  await expect(page.getByText("No call matches this search")).toBeVisible();

  await openTab(page, "Overview");
  await openFailure(page);
  await button(page, "Start a repair").click();
  await button(page, /Promote/).click();
  await expect(page.getByRole("main")).toContainText("v2 is live");
  await page.getByRole("link", { name: "Bike shop" }).click();
  await openTab(page, "Repairs");
  await expect(
    page.getByRole("list", { name: "Repairs of v1" }).getByRole("link", { name: /Live Became v2/ }),
  ).toBeVisible();
  await inspect(page, "lineage");

  await openTab(page, "Settings");
  await page.getByLabel("Name", { exact: true }).fill("Cycle shop");
  await button(page, "Save the name").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Cycle shop");
  await inspect(page, "agent-settings");
  expect(errors).toEqual([]);
  await button(page, "Remove the agent").click();
  await expect(button(dialog, "Remove for good")).toBeDisabled();
  await dialog.getByRole("textbox").fill("remove");
  await button(dialog, "Remove for good").click();
  await expect(dialog).toBeHidden();
  await page.getByRole("link", { name: "Audit log" }).click();
  await expect(page.getByRole("main")).toContainText(/Removed the agent Cycle shop.*Renamed Bike shop to Cycle shop/);
});
