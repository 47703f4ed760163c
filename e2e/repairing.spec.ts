import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { DOCUMENT_ID, shopFiles } from "@/test/fixtures/bike-shop";
import { addAgent, button, openFailure, pathNodes, test } from "./fixtures";

async function downloadedNodes(page, version) {
  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: `Download v${version}` }).click();
  const { nodes } = JSON.parse(readFileSync(await (await downloading).path(), "utf8")).workflow_definition;
  return Object.fromEntries(nodes.map(({ id, data }) => [id, data]));
}

test("a wrong answer is repaired, reviewed, promoted and rolled back", async ({ server: _, model, page }) => {
  await addAgent(page, shopFiles());
  await openFailure(page);
  const verdict = page.getByRole("region", { name: "Verdict" });
  await expect(verdict.locator("mark")).toHaveText("$40");
  await expect(verdict.getByRole("figure")).toContainText(/Tune-up: \$85.*prices\.md, line 3/);
  await expect(pathNodes(page).filter({ hasText: "Root cause" })).toContainText(/Prices.*Said it here/);

  await test.step("progress survives a reload", async () => {
    model.holdAfter(20);
    await button(page, "Start a repair").dblclick();
    await expect(page.getByRole("table")).toContainText(/\d\/\d+ passed/);
    await page.reload();
    await expect(page.getByRole("region", { name: "Patches" })).toContainText(/\d+ s · [\d,]+ model requests/);
    await expect(button(page, /Promote/)).toBeDisabled();
    model.release();
  });

  const winner = page.getByRole("article", { name: /Require a tool/ });
  await expect(winner).toContainText("Recommended");
  await expect(winner.locator("ins").first()).toContainText("retrieve_from_knowledge_base");
  await expect(page.getByRole("combobox", { name: "Repair" })).toBeHidden();

  await test.step("a cell shows live beside patched", async () => {
    await button(page, /^Fixed/)
      .first()
      .click();
    await expect(page.getByRole("region", { name: "Live (v1)" })).toContainText("A tune-up is $40.");
    await expect(page.getByRole("region", { name: "With patch A" })).toContainText("A tune-up is $85.");
    await page.keyboard.press("ArrowRight");
    await expect(page.getByRole("region", { name: "With patch B" })).toContainText("A tune-up is $40.");
    await page.keyboard.press("Escape");
    await expect(button(page, /^Fixed/).first()).toBeFocused();
  });

  await test.step("only a survivor that nobody rejected can be promoted", async () => {
    await page.getByRole("heading", { name: "Add an instruction" }).click();
    await expect(button(page, /Promote/)).toBeDisabled();
    await winner.getByRole("heading").click();
    await button(page, "Reject").click();
    await page.getByLabel("Too broad").check();
    await page.getByLabel("Note").fill("Not for parts.");
    await button(page, "Reject patch").click();
    await expect(winner).toContainText("Too broad: Not for parts.");
    await expect(button(page, /Promote/)).toBeDisabled();
    await button(page, "Approve instead").click();
    await expect(winner).toContainText("Approved by Owner");
  });

  await button(page, "Promote to live as v2").dblclick();
  await expect(page.getByText("Resolved in v2")).toBeVisible();
  await expect(page.getByText("only after you import this file in Dograh")).toBeInViewport();
  await expect(page.getByRole("list", { name: "To enter again" })).toContainText("qa_api_key");
  const promoted = await downloadedNodes(page, 2);
  expect([promoted.prices.document_uuids, promoted.review.qa_api_key]).toEqual([[DOCUMENT_ID], undefined]);

  await button(page, "Roll back to v1").click();
  await expect(page.getByText("Live: v3, restores v1")).toBeVisible();
  expect((await downloadedNodes(page, 3)).prices).toEqual({
    name: "Prices",
    prompt: "Tell the caller what the work costs.",
  });
  await page.getByRole("link", { name: "Inbox" }).click();
  await expect(page.getByRole("list", { name: "Failures" })).toContainText("Rolled back");
});

test("a cancelled repair can be resumed, and a fix waits for its document", async ({ server: _, model, page }) => {
  await addAgent(page, shopFiles({ documentOn: null }));
  await openFailure(page);
  model.holdAfter(0);
  await button(page, "Start a repair").click();
  await button(page, "Cancel").click();
  await expect(page.getByText("This was cancelled")).toBeVisible();
  model.release();
  await button(page, "Resume").click();

  await expect(page.getByRole("article", { name: /Require a tool/ })).toContainText("Upload prices.md to Dograh");
  await button(page, /Promote/).click();
  const dialog = page.getByRole("dialog");
  await button(dialog, /Promote/).click();
  await expect(dialog.getByRole("alert")).toContainText("Upload prices.md to Dograh first");
  await dialog.getByLabel("UUID for prices.md").fill(DOCUMENT_ID);
  await button(dialog, /Promote/).click();
  expect((await downloadedNodes(page, 2)).prices.document_uuids).toEqual([DOCUMENT_ID]);
});
