import { expect } from "@playwright/test";
import { shopFiles } from "@/test/fixtures/bike-shop";
import { addAgent, button, go, openFailure, test } from "./fixtures";

test("a new model or a correction takes the recommendation away, with the reason", async ({
  server: _,
  page,
  model,
}) => {
  await addAgent(page, shopFiles());
  await openFailure(page);
  await button(page, "Start a repair").click();
  await expect(page.getByText("Recommended")).toBeVisible();
  const failure = page.url();
  const decision = page.getByRole("region", { name: "Decision" });

  await go(page, "Settings");
  await page.getByLabel("Endpoint address").fill(model.baseUrl);
  await page.getByLabel("Agent model").fill("another");
  await button(page, "Save and test").click();
  await expect(page.getByText("Agent model, another")).toBeVisible();
  await page.goto(failure);
  await expect(decision).toContainText("replayed with shop-agent, and another plays the agent now");
  await expect(button(page, /Promote/)).toBeDisabled();
  await expect(page.getByText("Recommended")).toBeHidden();
  await expect(button(page, "Replay more")).toBeVisible();

  const verdict = page.getByRole("region", { name: "Verdict" });
  await button(verdict, "This answer was wrong").click();
  await page.getByLabel("True value").fill("$99");
  await button(verdict, "Save").click();
  await button(verdict, "Undo").click();
  await expect(button(verdict, "Undo")).toBeHidden();
  await expect(decision).toContainText("A correction on one of its calls");
  await expect(button(page, "Replay more")).toBeHidden();
});
