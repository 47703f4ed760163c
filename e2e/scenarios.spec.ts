import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { shopFiles } from "@/test/fixtures/bike-shop";
import { BRAKES, FLAT_REPAIR, newShopFiles, scenarioScript, scenariosFile } from "@/test/fixtures/shop-scenarios";
import { addAgent, button, choose, openTab, test } from "./fixtures";
import { inspect } from "./inspect";

const rowOf = (page, name) => page.getByRole("row").filter({ hasText: name });

async function inspectOnPhoneToo(page, name) {
  await inspect(page, name);
  const size = page.viewportSize();
  await page.setViewportSize({ width: 390, height: 844 });
  await inspect(page, `${name}-phone`);
  await page.setViewportSize(size);
}

test.beforeEach(({ model }) => model.play(scenarioScript));

test("an agent with no calls gets scenarios, fails one, and is repaired", async ({ page, server: _, model }) => {
  test.slow();
  const dialog = page.getByRole("dialog");
  await addAgent(page, newShopFiles());
  await openTab(page, "Tests");
  await expect(page.getByText("0 of 3 edges")).toBeVisible();
  await inspect(page, "tests-empty");

  await button(page, "Write one").click();
  await dialog.getByLabel("Name", { exact: true }).fill("Tune-up");
  await dialog.getByLabel("The caller's brief").fill("Ask: How much is a tune-up?");
  const must = dialog.getByRole("group", { name: "Must happen" });
  await button(must, "Add a condition").click();
  await must.getByLabel("Kind of condition 1").selectOption("edge");
  await must.getByLabel("Subject of condition 1").selectOption("Welcome → Prices (Prices)");
  await button(dialog, "Add a variable").click();
  await dialog.getByLabel("Name of variable 1").fill("first_name");
  await dialog.getByLabel("Value of variable 1").fill("Robin");
  await inspectOnPhoneToo(page, "tests-form");
  await button(dialog, "Save").click();
  await expect(page.getByText("1 of 3 edges")).toBeVisible();

  await button(page, "Draft a set").click();
  await expect(dialog).toContainText("Estimate: ");
  await inspect(page, "tests-draft");
  await button(dialog, "Add 2 scenarios").click();
  await expect(page.getByText("3 of 3 edges")).toBeVisible();
  await expect(page.getByText("Rewriting the callers' briefs")).toBeHidden();

  await page.getByLabel("Choose Welcome → Parts").check();
  await page.getByLabel("Choose Welcome → Prices → Goodbye").check();
  await button(page, "Delete 2 chosen").click();
  await button(dialog, "Delete for good").click();
  await button(page, "Import").click();
  await choose(dialog, "File of scenarios", scenariosFile(BRAKES, { ...FLAT_REPAIR, expect: [{ node: "Billing" }] }));
  await button(dialog, "Import").click();
  await expect(dialog.getByRole("alert")).toContainText(
    'scenario 2 ("Flat repair"): the workflow has no node "Billing"',
  );
  await inspect(page, "tests-import");
  await choose(dialog, "File of scenarios", scenariosFile(FLAT_REPAIR));
  await button(dialog, "Import").click();

  await button(page, "Run all").click();
  await expect(dialog).toContainText("Estimate for 9 tries of 2 scenarios");
  await inspectOnPhoneToo(page, "tests-start");
  model.holdAfter(0);
  await button(dialog, "Start the run").click();
  await expect(page.getByText("0 of 9")).toBeVisible();
  await inspect(page, "tests-running");
  await button(page, "Cancel").click();
  await expect(rowOf(page, "Tune-up")).toContainText("Inconclusive");
  model.release();
  await button(page, "Resume").click();
  await expect(rowOf(page, "Flat repair")).toContainText("3 of 3 tries passed");
  await expect(page.getByText("Playing the scenarios")).toBeHidden();
  await inspectOnPhoneToo(page, "tests-run");

  await page.getByRole("link", { name: "All scenarios" }).click();
  await expect(page.getByRole("region", { name: "Workflow graph" })).toContainText("No scenario covers it");
  await inspectOnPhoneToo(page, "tests-tab");
  await page.getByRole("link", { name: "0 of 6 tries passed on v1" }).click();
  await button(dialog, "Try 2 · Hurried").click();
  await expect(dialog.getByRole("heading", { name: "Try 2 · Hurried" })).toBeVisible();
  await expect(dialog.getByRole("list", { name: "Findings" })).toContainText("$85");
  await inspectOnPhoneToo(page, "tests-try");
  await button(dialog, "Repair this").click();
  await expect(page.getByText("Estimate: ")).toBeVisible();
  await button(page, "Start a repair").click();
  await expect(button(page, "Promote to live as v2")).toBeEnabled();
  await inspect(page, "tests-repair");
});

test("a call and a conversation in Ask become scenarios, which export, and go with their call", async ({
  page,
  server: _,
}) => {
  const dialog = page.getByRole("dialog");
  await addAgent(page, shopFiles());
  await openTab(page, "Ask");
  await page.getByLabel("Ask as a caller would").fill("How much is a brake bleed?");
  await button(page, "Send").click();
  await expect(button(page, "Save as scenario")).toBeVisible();
  await inspect(page, "tests-ask");
  await button(page, "Save as scenario").click();
  await dialog.getByLabel("Name").fill("Brakes");
  await button(dialog, "Save").click();
  await expect(dialog.getByLabel("What the caller says")).toHaveValue("How much is a brake bleed?");
  await button(dialog, "Cancel").click();

  const openCall = async () => {
    await openTab(page, "Calls");
    await rowOf(page, "How much is a tune-up?").getByRole("button").first().click();
  };
  await openCall();
  await button(page, "Save as scenario").click();
  const saving = page.getByRole("dialog", { name: "Save as scenario" });
  await saving.getByLabel("Simulated caller").check();
  await inspectOnPhoneToo(page, "tests-save");
  await button(saving, "Save").click();
  await expect(dialog.getByLabel("The caller's brief")).toHaveValue(/You: How much is a tune-up\?/);
  await button(dialog, "Cancel").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Export" }).click(),
  ]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toMatchObject([
    { name: "Brakes" },
    { from: "wrong" },
  ]);

  await openCall();
  await button(dialog, "Delete").click();
  await expect(page.getByRole("dialog", { name: "Delete this call?" })).toContainText("scenarios that were saved from");
  await button(page, "Delete the call").click();
  await expect(dialog).toHaveCount(0);
  await openTab(page, "Tests");
  await expect(rowOf(page, "Brakes")).toBeVisible();
  await expect(rowOf(page, "Call wrong")).toHaveCount(0);
});
