import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import { BOOKING, RULE } from "@/test/fixtures/several-findings";
import { button, openTab, test } from "./fixtures";
import { expectInSight, inspect } from "./inspect";

test("a call shows each finding and what was left unchecked, and a person names a fault of conduct", async ({
  start,
  page,
}, info) => {
  const data = info.outputPath("data");
  execFileSync("npx", ["tsx", "test/harness/write-findings-data.ts", data]);
  const server = await start("--data", data);
  await page.goto(server.link);
  await page.getByRole("link", { name: "Bike shop" }).click();
  await expect(page.getByRole("region", { name: "Verdicts" })).toContainText("Partly checked");
  await inspect(page, "findings-agent");
  await openTab(page, "Calls");
  await expect(button(page, "Partly checked 1")).toBeVisible();
  await inspect(page, "findings-calls");
  await button(page, "Wrong answer 1").click();
  await expect(page.getByRole("row", { name: /Partly checked/ })).toBeHidden();
  await button(page, BOOKING.turns[0].caller).click();

  const call = page.getByRole("dialog");
  const turn = call.getByRole("region", { name: /Verdict on turn/ }).last();
  await expect(call.locator("mark")).toHaveText(["$40", "$12", "mate"]);
  await expect(call.getByTitle("Not checked")).toHaveText([/best tubes/, /I will text/]);
  await expect(call.locator("summary", { hasText: "book_slot" })).toContainText("2 · Wrong");
  await expect(turn.getByRole("listitem")).toHaveText([
    /Contradicts the source.*Tune-up: \$85/,
    /Gave a tool the wrong details.*The caller's words/,
    /In doubt/,
    /Minor.*too familiar/,
  ]);
  await expect(call.getByRole("region", { name: "Extracted variables" })).toContainText("day: Thursday");
  await inspect(page, "findings-call");

  await turn.getByRole("link", { name: "Open the failure" }).click();
  const verdict = page.getByRole("region", { name: "Verdict", exact: true });
  await expect(verdict.getByRole("list", { name: "Findings" }).getByRole("listitem")).toHaveCount(3);
  await inspect(page, "findings-failure");
  await button(verdict, "This answer was wrong").click();
  await verdict.getByLabel("What the agent did").selectOption("Broke one of its rules");
  await expect(verdict.getByLabel("True value")).toBeHidden();
  await verdict.getByRole("combobox", { name: /^Rule/ }).selectOption(RULE);
  await verdict.getByLabel("Tool call").selectOption("book_slot");
  await inspect(page, "findings-form");
  await button(verdict, "Save").click();
  await page.getByRole("link", { name: "Open that failure" }).click();
  await expect(verdict.getByRole("heading")).toHaveText("Broke one of its rules");
  await expect(verdict).toContainText(RULE);
  await expect(verdict.locator("summary")).toHaveText("book_slot");
  await expectInSight(verdict.locator("summary"), verdict.getByRole("figure").first());
  await inspect(page, "findings-conduct");
  await verdict.getByText("Call", { exact: true }).click();
  await expect(verdict.locator("summary")).toContainText("1 · Wrong");
  await inspect(page, "findings-failure-call");

  await page.getByRole("link", { name: "Bike shop" }).click();
  await openTab(page, "Ask");
  await page.getByText(BOOKING.turns[0].caller).click();
  await expect(page.getByRole("list", { name: "Findings" }).getByRole("listitem")).toHaveCount(4);
  await expect(page.getByRole("main")).toContainText("Partly checked");
  await inspect(page, "findings-ask");
});
