import { expect } from "@playwright/test";
import { startFakeSenso } from "@/test/fakes/senso";
import { knowledgeFile, shopFiles, workflowFile } from "@/test/fixtures/bike-shop";
import { fileOf } from "@/test/fixtures/builders";
import { addAgent, button, choose, go, openFailure, openTab, test } from "./fixtures";

const region = (page, name) => page.getByRole("region", { name, exact: true });
const openKnowledge = (page) => page.getByRole("link", { name: "Documents and rules" }).click();

test("documents are added, searched, replaced and removed, and a verdict keeps its version", async ({
  server: _,
  page,
}) => {
  await addAgent(page, shopFiles());
  await expect(region(page, "Open failures")).toContainText("$85");
  await openKnowledge(page);
  const dialog = page.getByRole("dialog");
  await button(page, "Replace prices.md").click();
  await choose(dialog, "New file", fileOf("prices.md", "# Prices\n\n- Tune-up: $95\n- Flat repair: $18\n"));
  await expect(button(dialog, "Replace")).toBeDisabled();
  await dialog.getByLabel("The facts changed").check();
  await button(dialog, "Replace").click();
  await expect(region(page, "Documents")).toContainText("No past call is affected");

  await button(page, "Add documents").click();
  await choose(dialog, "Documents", fileOf("flyer.csv", "Work,Price\nTune-up,$70\n"));
  await dialog.getByLabel("These facts are new").check();
  await button(dialog, "Add").click();
  await expect(region(page, "Documents that disagree")).toContainText(/\$70.*\$95/);
  await page.getByLabel("Search the knowledge").fill("flat");
  await expect(region(page, "Facts").getByRole("row")).toHaveText([/About/, /\$18/]);

  await button(page, "Remove flyer.csv").click();
  await dialog.getByLabel("It was added by mistake").check();
  await button(dialog, "Remove").click();
  await expect(region(page, "Documents that disagree")).toBeHidden();
  await openTab(page, "Overview");
  await openFailure(page);
  await expect(page.getByRole("figure")).toContainText("version 1 (no longer current)");
});

test("an agent with no documents shows its gaps, and takes facts from its prompts and rules", async ({
  server: _,
  page,
  model,
}) => {
  await addAgent(page, {
    ...shopFiles(),
    workflow: workflowFile({ prompt: "- Tune-up: $85\n- Flat repair: $18" }),
    knowledge: [],
  });
  await expect(page.getByRole("list", { name: "Warnings about the workflow" })).toContainText("has no way out");
  await openKnowledge(page);
  await page.getByLabel("Tune-up: $85").check();
  await page.getByLabel("Flat repair: $18").check();
  await button(page, "Confirm 2 facts").click();
  await expect(region(page, "Facts").getByRole("row")).toHaveText([/About/, /\$85/, /\$18/]);

  await page.getByLabel("one rule a line").fill("Never quote a price.");
  await button(page, "Save rules").click();
  await button(region(page, "Rules"), "Check 5 calls again").click();
  await expect.poll(() => JSON.stringify(model.requests).includes("Never quote a price.")).toBe(true);
});

test("Senso takes its key in Settings, and reports each uploaded file", async ({ server: _, page }) => {
  const senso = await startFakeSenso();
  await go(page, "Settings");
  await page.getByText("Advanced").click();
  await page.getByLabel("Senso address").fill(senso.settings.baseUrl);
  await page.getByLabel("Senso key").fill(senso.settings.apiKey);
  await button(page, "Save Senso").click();
  await expect(page.getByLabel("Senso key")).toHaveAttribute("placeholder", "A key is saved");

  await addAgent(page, { ...shopFiles(), knowledge: [knowledgeFile(), knowledgeFile("same.md")] });
  await openKnowledge(page);
  await page.getByLabel("This agent's uploads").click();
  await expect(page.getByLabel("This agent's uploads")).toBeChecked();
  await button(page, "Upload the documents to Senso").click();
  await expect(page.getByRole("list", { name: "Uploads" }).getByRole("listitem")).toHaveText([
    /prices.mdReady/,
    /same.mdAlready there/,
  ]);
  await senso.close();
});
