import { expect } from "@playwright/test";
import { CLINIC, GARAGE, tradeFiles, tradesScript } from "@/test/fixtures/two-trades";
import { hasEmbedder } from "@/test/harness/real-embedder";
import { addAgent, button, openFailure, test } from "./fixtures";

test("a garage's price fix mends a clinic's copay before a caller meets it", async ({ server: _, model, page }) => {
  test.skip(!hasEmbedder, "The embedding model could not be downloaded.");
  model.play(tradesScript());
  await addAgent(page, await tradeFiles(CLINIC));
  await expect(page.getByText("No wrong answer found")).toBeVisible();
  await addAgent(page, await tradeFiles(GARAGE, { asked: true }));
  await openFailure(page);
  await button(page, "Start a repair").click();
  await expect(page.getByRole("article").filter({ hasText: "Recommended" })).toBeVisible();
  await expect(button(page, "Next three")).toBeVisible();
  await button(page, "Promote to live as v2").click();
  await expect(page.getByText("The same failure showed, and a repair was opened.")).toBeVisible();

  await page.getByRole("link", { name: "The clinic" }).click();
  await expect(page.getByText("A fix was promoted in The garage.")).toBeVisible();
  await openFailure(page);
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText(/\$40.*\$47/);
  const recalled = page.getByRole("article", { name: /^Patch A/ });
  await expect(recalled).toContainText(/Recommended.*From memory.*worked for The garage.*had a lookup and skipped it/s);
  await expect(button(page, "Next three")).toBeHidden();
  await page
    .getByRole("row", { name: /This failure.*copay/ })
    .getByRole("button", { name: /^Fixed/ })
    .first()
    .click();
  await expect(page.getByRole("region", { name: "With patch A" })).toContainText("The specialist copay is $47.");
  await page.keyboard.press("Escape");

  await recalled.getByRole("link", { name: "Recalled from memory" }).click();
  const rule = page.getByRole("article").filter({ hasText: "The clinic, passed replay" });
  await expect(rule).toContainText(/Came fromThe garage.*Promoted and kept1/);
  await button(rule, "Retire").click();
  await expect(button(rule, "Restore")).toBeVisible();
});

test("a newcomer who promotes a sample agent's patch is asked before another agent is probed", async ({
  start,
  model,
  page,
}) => {
  await page.goto((await start("--examples")).link);
  await page.getByRole("link", { name: "Open the versions" }).click();
  await button(page, /^Roll back/)
    .first()
    .click();
  await expect(page.getByText("Live: v5")).toBeVisible();
  await page.getByRole("link", { name: /^Inbox/ }).click();
  await page.getByRole("link", { name: /“Prices” node stated a value/ }).click();
  await button(page, /Promote/).click();
  await expect(button(page, "Probe now")).toHaveCount(2);
  expect(model.requests).toEqual([]);
});
