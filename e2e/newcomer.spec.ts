import { mkdirSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { BUILT_IN_MODEL } from "@/lib/engine/models/built-in/model-source";
import { callsFile, knowledgeFile, workflowFile } from "@/test/fixtures/bike-shop";
import { addAgent, button, choose, go, test } from "./fixtures";
import { consoleErrors, inspect } from "./inspect";

const link = (scope, name) => scope.getByRole("link", { name });

test("a newcomer is led from an empty install to a first checked call", async ({ server: _, page }) => {
  const errors = consoleErrors(page);
  const checklist = page.getByRole("region", { name: "Get to your first checked call" });
  await expect(link(page, "Connect Dograh")).toHaveAttribute("href", "/connect");
  await expect(checklist).toContainText("1 of 4 done");
  await inspect(page, "welcome");
  await go(page, "Inbox");
  await expect(page.getByText("No agent is connected")).toBeVisible();

  await addAgent(page, { workflow: workflowFile() });
  await expect(page.getByRole("navigation", { name: "Agent" })).toBeVisible();
  await go(page, "Inbox");
  await expect(page.getByText("No calls yet")).toBeVisible();
  await inspect(page, "inbox-empty");
  await go(page, "Agents");
  await link(checklist, "Add knowledge").click();
  await button(page, "Add documents").first().click();
  const dialog = page.getByRole("dialog");
  await dialog
    .locator("input[type=file]")
    .setInputFiles({ name: "prices.md", mimeType: "text/plain", buffer: Buffer.from(knowledgeFile().bytes) });
  await button(dialog, /^Add/).click();
  await expect(dialog).toBeHidden();

  await go(page, "Agents");
  await expect(checklist).toContainText("3 of 4 done");
  await link(checklist, "Get calls").click();
  await button(page, "Add calls").first().click();
  await choose(dialog, "Calls", callsFile());
  await button(dialog, "Add and check").click();
  await button(dialog, "Done").click();
  await go(page, "Agents");
  await expect(page.getByRole("row", { name: /Bike shop/ })).toContainText("1 of 5");
  await expect(checklist).toBeHidden();
  await link(page, "1 open failure").click();
  await expect(page.getByText("Said “$40”")).toBeVisible();
  expect(errors).toEqual([]);
});

test("sample data is labelled wherever it shows, and stays away once it is removed", async ({
  start,
  server,
  page,
}) => {
  const errors = consoleErrors(page);
  await button(page, "Try with sample data").click();
  await expect(page.getByText("Sample agent")).toHaveCount(3);
  const tour = page.getByRole("region", { name: "What to try first" });
  await link(tour, "Open the repair").click();
  await button(page, "Approve").click();
  await expect(page.getByText("Ready to promote")).toBeVisible();
  await go(page, "Agents");
  await expect(tour.getByRole("img", { name: "Done" })).toHaveCount(1);
  await link(tour, "Open the versions").click();
  await expect(page.getByText("Holding").first()).toBeVisible();
  await go(page, "Statistics");
  await expect(page.getByRole("heading", { name: /of 9 patches rejected/ })).toBeVisible();
  for (const place of ["Agents", "Inbox", "Statistics", "Audit log", "Memory"]) {
    await go(page, place);
    await expect(page.getByRole("heading", { name: place, level: 1 })).toBeVisible();
    await expect(page.getByText("Sample data.")).toBeVisible();
    await inspect(page, `sample-${place}`);
  }
  await button(page.getByRole("article"), "Retire").first().click();
  await expect(button(page, "Restore")).toBeVisible();
  await button(page, "Undo").click();
  await expect(button(page, "Restore")).toBeHidden();

  await button(page, "Remove sample data").click();
  await button(page.getByRole("dialog"), /^Remove$/).click();
  await expect(page.getByText("Welcome to Regraft")).toBeVisible();
  await go(page, "Memory");
  await expect(page.getByText("No remembered patches yet")).toBeVisible();
  expect(errors).toEqual([]);

  await server.stop();
  await page.goto(`${(await start("--examples")).origin}/`);
  await expect(page.getByText("Welcome to Regraft")).toBeVisible();
  await go(page, "Settings");
  await button(page, "Load the sample data").click();
  await expect(page.getByText("Sample agent", { exact: true })).toHaveCount(3);
});

test("a change of settings takes effect at once, and is in the audit log", async ({ server: _, page }) => {
  await go(page, "Settings");
  const probing = page.getByRole("switch", { name: "Probe the other agents" });
  await probing.click();
  await expect(probing).not.toBeChecked();
  await page.getByRole("radio", { name: /^Thorough/ }).click();
  await expect(page.getByRole("radio", { name: /^Thorough/ })).toBeChecked();
  await page.getByLabel("One repair or probe: Million tokens").fill("1.1");
  await button(page, "Save limits").click();
  await expect(page.getByText("Saved. It applies")).toBeVisible();
  await page.getByText("Advanced", { exact: true }).click();
  await inspect(page, "settings");
  await go(page, "Audit log");
  await expect(page.getByText("Changed probing of other agents.")).toBeVisible();
  await expect(page.getByText("Changed thorough replays.")).toBeVisible();
  await expect(page.getByRole("main")).toContainText("repair: 20000 requests, 1100000 tokens");
});

test("the theme is dark at first, and a choice holds from the first paint", async ({ server: _, page }) => {
  const scheme = () => page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
  await page.emulateMedia({ colorScheme: "light" });
  expect(await scheme()).toBe("dark");
  await button(page, /theme and account/).click();
  await inspect(page, "person-menu");
  await page.getByRole("menuitemradio", { name: "System" }).click();
  await page.route("**/_next/static/**/*.js", (route) => route.abort());
  await page.reload();
  expect(await scheme()).toBe("light");
});

test("with no model set up, three more says what it will do, and takes no hint", async ({
  start,
  variables,
  page,
}, info) => {
  variables.REGRAFT_MODELS_DIR = info.outputPath("models");
  for (const role of ["AGENT", "JUDGE", "PROPOSER"]) variables[`REGRAFT_${role}_MODEL`] = undefined;
  variables.OPENAI_BASE_URL = undefined;
  await page.goto((await start("--examples")).link);
  await link(page, "Open the repair").click();
  await button(page, "Three more").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText(/A hint needs a patch writer model.*Estimate: .*GB download/);
  await expect(dialog.getByRole("textbox")).toHaveCount(0);
  await inspect(page, "three-more-no-model");

  mkdirSync(info.outputPath("models"));
  writeFileSync(info.outputPath("models", BUILT_IN_MODEL.gguf.files[0].name), "");
  await page.reload();
  await button(page, "Three more").click();
  await expect(dialog).toContainText(/Estimate: .*built-in model/);
  await expect(dialog).not.toContainText("download");
});
