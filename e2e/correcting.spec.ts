import { expect } from "@playwright/test";
import { shopFiles } from "@/test/fixtures/bike-shop";
import { addAgent, button, openFailure, openTab, test } from "./fixtures";

test("a person overrules verdicts and blame, and undoes it", async ({ server: _, page }) => {
  await addAgent(page, shopFiles());
  await openFailure(page);
  const main = page.getByRole("main");
  const verdict = page.getByRole("region", { name: "Verdict", exact: true });
  await button(verdict, "This answer was right").click();
  await expect(main).toContainText("it has left the inbox");
  await expect(button(page, "Start a repair")).toBeHidden();
  await button(verdict, "Undo").click();
  await expect(verdict).toContainText("Contradicts the source");

  await button(verdict, "Change the root cause").click();
  await page.getByLabel("Node that caused it").selectOption("welcome");
  await button(verdict, "Save").click();
  await page.getByRole("link", { name: "Open that failure" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(/^The “Welcome” node/);

  await page.getByRole("link", { name: "Bike shop" }).click();
  await openTab(page, "Calls");
  await button(page, "How much is a flat repair?").click();
  const turn = page.getByRole("dialog").getByRole("region").last();
  await button(turn, "This answer was wrong").click();
  await turn.getByLabel("True value").fill("$20");
  await button(turn, "Save").click();
  await expect(turn).toContainText("marked it wrong; Regraft's own checks said right");
  await button(page, "Close").click();
  await openTab(page, "Overview");
  await expect(page.getByRole("region", { name: "Failures" })).toContainText("$20");
  await expect(page.getByRole("row", { name: /Values check/ })).toContainText("0 of 1");
});
