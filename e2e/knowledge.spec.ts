import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { startFakeSenso } from "@/test/fakes/senso";
import { knowledgeFile, shopFiles, workflowFile } from "@/test/fixtures/bike-shop";
import { fileOf } from "@/test/fixtures/builders";
import { addAgent, button, choose, go, openFailure, openTab, test } from "./fixtures";
import { inspect } from "./inspect";

const region = (page, name) => page.getByRole("region", { name, exact: true });
const openKnowledge = (page) => page.getByRole("link", { name: "See documents" }).click();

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
  await expect(region(page, "Facts").getByRole("row")).toHaveText([/Understood as/, /\$70/]);
  await page.getByLabel("Document", { exact: true }).selectOption("All documents");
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

test("a price list is shown beside its facts, and a designer answers, leaves out and corrects", async ({
  server: _,
  page,
}) => {
  const sheet = `Work,Our cost,Price A,Price B
Tune-up,$31,$850,$70
Flat repair,$4,was $25 now $18,$15
Inner tubes,$9,2 for $30,2 for $26
Staff service,$0,$10,$5
`;
  await go(page, "Agents");
  await page.getByRole("link", { name: "Add from files" }).click();
  await page.getByText("OpenAI messages").click();
  await expect(page.getByRole("figure")).toContainText("tool_calls");
  await inspect(page, "call-forms");
  const calls = [fileOf("call.txt", "User: How much is a tune-up?\nAgent: A tune-up is $85.\n")];
  await addAgent(page, { ...shopFiles(), knowledge: [fileOf("prices.csv", sheet)], calls });
  await expect(page.getByRole("link", { name: "Open the question" })).toBeVisible();
  await inspect(page, "open-question");
  await page.getByRole("link", { name: "Open the question" }).click();
  const facts = region(page, "Facts");
  await expect(facts.getByLabel("Column Our cost is for callers")).not.toBeChecked();
  await inspect(page, "understood-question");
  await facts.getByRole("button", { name: "Price A", exact: true }).click();
  await expect(facts).not.toContainText("Unconfirmed");
  await facts.getByLabel("Staff service, row 5, is for callers").click();
  await button(facts, "Correct $850").click();
  await page.getByLabel("It should say").fill("$85");
  await inspect(page, "understood-correct");
  await page.keyboard.press("Enter");
  await expect(facts.getByRole("row").getByRole("cell").filter({ hasText: /: \S/ })).toContainText([
    /\$85\s*$/,
    /\$18/,
    /2 for \$30/,
  ]);
  await expect(page.getByRole("list", { name: "Choices" }).getByRole("listitem")).toHaveCount(3);
  await inspect(page, "understood");
  await page.setViewportSize({ width: 390, height: 1300 });
  await inspect(page, "understood-phone");
  await openTab(page, "Calls");
  await expect(page.getByRole("table", { name: "Calls" })).toContainText("Correct");
});

test("a version's reason and date are edited, and an old version is downloaded", async ({ server: _, page }) => {
  await addAgent(page, shopFiles());
  await openKnowledge(page);
  const dialog = page.getByRole("dialog");
  await button(page, "Replace prices.md").click();
  await choose(dialog, "New file", fileOf("prices.md", "- Tune-up: $95\n"));
  await dialog.getByLabel("The file had a mistake").check();
  await button(dialog, "Replace").click();
  await button(page, "Edit the reason and date of version 2").click();
  await dialog.getByLabel("The facts changed").check();
  await dialog.getByLabel("Since").fill("2999-01-01T09:00");
  await inspect(page, "version-reason");
  await button(dialog, "Save").click();
  await expect(button(page, "Withdraw version 2")).toBeVisible();
  await expect(region(page, "Facts")).toContainText("$85");
  await inspect(page, "versions-of-a-document");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByLabel("Download version 1").click()]);
  expect(readFileSync(await download.path())).toEqual(Buffer.from(knowledgeFile().bytes));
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

  await openTab(page, "Goals");
  await button(page, "Write rules").click();
  await page.getByLabel("one rule a line").fill("Never quote a price.");
  await button(page, "Save rules").click();
  await button(page, "Check 5 calls again").click();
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
