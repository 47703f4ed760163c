import { expect } from "@playwright/test";
import { CALLS, callsFile, priceCall, shopFiles } from "@/test/fixtures/bike-shop";
import { addAgent, button, openFailure, pathNodes, test } from "./fixtures";
import { consoleErrors, expectInSight, inspect } from "./inspect";

const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";
const BETTER = `Always run retrieve_from_knowledge_base first, {{frist_name}}. ${MARKUP}`;

async function repairedShop(page, name) {
  const wrong = priceCall("wrong", "Tune-up", 40);
  wrong.turns.unshift({ caller: `Hello ${MARKUP}`, agent: "Hello!", node: "welcome" });
  const files = shopFiles({ name, prompt: `Tell the caller what the work costs. ${MARKUP}` });
  await addAgent(page, { ...files, calls: [callsFile([wrong, ...CALLS.slice(1)])] });
  await openFailure(page);
  await button(page, "Start a repair").click();
  await expect(page.getByText("Recommended")).toBeVisible();
}

test("a designer goes from the inbox to a decision by keyboard alone", async ({ server: _, page }) => {
  test.slow();
  const errors = consoleErrors(page);
  const press = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
      if (key === "Escape") await expect(page.getByRole("dialog")).toBeHidden();
    }
  };
  const tabTo = async (target) => {
    for (let stops = 0; stops < 40 && !(await target.evaluate((it) => it === document.activeElement)); stops++)
      await press("Tab");
    await expect(target).toBeFocused();
  };
  const [dialog, decision] = [page.getByRole("dialog"), page.getByRole("region", { name: "Decision" })];
  const patch = (letter) => page.getByRole("article", { name: `Patch ${letter}` });
  await repairedShop(page, "First shop");
  await repairedShop(page, "Second shop");
  await page.getByRole("link", { name: "Inbox" }).click();

  await test.step("the first screen holds the verdict, the graph and the change", async () => {
    await expect(page.getByRole("heading", { name: "Inbox" })).toBeVisible();
    await press("j", "Enter");
    await expect(patch("A")).toContainText("The document that the “Parts” node uses");
    await expectInSight(patch("A").locator("ins"), pathNodes(page));
    await expect(page.getByRole("region", { name: "Verdict" })).toBeInViewport({ ratio: 1 });
    await expect(patch("A")).toContainText(MARKUP);
    await inspect(page, "repair");
    await press("?");
    await expect(dialog).toContainText("Approve the patch");
    await expect(dialog).not.toContainText("Promote");
    await press("Escape");
  });

  await test.step("the split diff is remembered", async () => {
    await press("2", "y", "s");
    await expect(page.getByRole("region", { name: "Patch B, before and after" })).toBeInViewport();
    await page.reload();
    await expect(page.getByRole("region", { name: "Patch B, before and after" })).toContainText("Never guess");
    await expect(patch("A")).not.toContainText("Approved");
    await press("s");
    await expect(patch("B").locator("ins")).toContainText("Never guess");
  });

  await test.step("the three changes are compared side by side, and that has a link", async () => {
    await press("c");
    await expect(page).toHaveURL(/compare=/);
    await page.reload();
    for (const letter of "ABC") await expect(patch(letter).locator("ins").first()).toBeInViewport();
    await inspect(page, "repair-compared");
    await press("c");
    await expect(patch("A").locator("ins")).toHaveCount(0);
  });

  await test.step("arrows move through the matrix and its drill-down", async () => {
    await press("m", "ArrowRight", "Enter");
    await expect(page.getByRole("region", { name: "With patch B" })).toContainText("A tune-up is $40.");
    await press("ArrowLeft");
    await expect(page.getByRole("region", { name: "With patch A" })).toContainText("A tune-up is $85.");
    await expect(page.getByRole("region", { name: "Earlier turns" })).toContainText(MARKUP);
    await inspect(page, "replay-cell");
  });

  await test.step("both versions answer the same question, and a follow-up", async () => {
    await press("Escape");
    await expect(button(page, /^Still wrong/).first()).toBeFocused();
    await press("1", "a");
    await expect(dialog.getByRole("textbox")).toBeFocused();
    await press("Enter");
    await expect(page.getByRole("region", { name: "Live (v1)" })).toContainText(/is \$40.*→ Prices.*No lookup.*Wrong/);
    const patched = page.getByRole("region", { name: "With patch A" });
    await expect(patched).toContainText(/is \$85.*1 lookup.*Keep as/);
    await page.keyboard.type("And a brake bleed?");
    await press("Enter");
    await expect(patched).toContainText(/is \$55.*Keep as/);
    await inspect(page, "ask-beside");
  });

  await test.step("an edit warns, and shows what it changes", async () => {
    await press("Escape", "y");
    await expect(patch("A")).toContainText("Approved by Owner");
    await press("e");
    await expect(patch("A").getByRole("textbox")).toBeFocused();
    await press("ControlOrMeta+a");
    await page.keyboard.insertText(BETTER);
    await expect(patch("A").locator("ins").first()).toContainText(BETTER);
    await expect(button(page, /Promote/)).toBeHidden();
    await press("Escape");
    await expect(patch("A")).toContainText("Your text is not saved");
    await press("Escape", "ControlOrMeta+Enter");
    await expect(patch("A")).toContainText("No prompt uses {{frist_name}}");
    await inspect(page, "patch-editor");
  });

  await test.step("saved, it loses its approval and is replayed", async () => {
    await press("ControlOrMeta+Enter");
    await expect(patch("A")).toContainText(/Passed replay.*Recommended.*Edited by Owner/s);
    await press("y");
    await expect(patch("A")).toContainText("Approved by Owner");
    await tabTo(button(page, "Promote to live as v2"));
    await press("Enter");
    await expect(page.getByText("Resolved in v2")).toBeVisible();
  });

  await test.step("the next repair is rejected", async () => {
    await expect(button(decision, "Next repair (1)")).toBeVisible();
    await press("j");
    await expect(patch("A")).toContainText("Recommended");
    await press("n");
    await expect(dialog.getByLabel("Wrong node")).toBeFocused();
    await press("ArrowDown", "Enter");
    await expect(patch("A")).toContainText(/Rejected by Owner.*Wrong tone/s);
  });

  await test.step("three more are asked for, with a hint", async () => {
    await press("h");
    await expect(dialog.getByRole("textbox")).toBeFocused();
    await page.keyboard.type(`Warmer ${MARKUP}`);
    await press("Enter");
    await expect(page.getByText(`The hint for these patches: “Warmer ${MARKUP}”`)).toBeVisible();
    await expect(patch("A")).toContainText(/your first step.*without the hint/s);
    await expect(page.getByText("Recommended")).toBeVisible();
    await page.getByRole("combobox", { name: "Repair" }).selectOption("Repair 1, on v1");
    await expect(patch("A")).toContainText("Rejected by Owner");
    await button(page, "Open repair 2").click();
    await expect(patch("A")).toContainText("your first step");
  });
  await expect(page.locator("main :is(img, b:text('bold'))")).toHaveCount(0);
  expect(errors).toEqual([]);
});

test("the call and the graph select each other, and an answer is kept as a case", async ({ server: _, page }) => {
  await repairedShop(page, "Bike shop");
  const node = (name) => pathNodes(page).filter({ hasText: name });

  await test.step("a node marks its turns, and a turn its node", async () => {
    await node("Prices").click();
    await expect(button(page, "Turn 2 · Prices")).toHaveAttribute("aria-pressed", "true");
    await button(page, "Turn 1").click();
    await expect(node("Welcome")).toHaveAttribute("aria-current");
    await expect(node("Prices")).not.toHaveAttribute("aria-current");
    await inspect(page, "repair-call");
  });

  await test.step("a narrow screen shows one patch at a time", async () => {
    await page.setViewportSize({ width: 390, height: 844 });
    await page.getByRole("heading", { name: "Rewrite the prompt" }).click();
    await expect(page.getByRole("article").filter({ has: page.locator("ins") })).toHaveAccessibleName(/Patch C/);
    await inspect(page, "repair-narrow");
  });

  await test.step("the agent's own page asks beside a survivor", async () => {
    await page.setViewportSize({ width: 1440, height: 900 });
    await page.getByRole("link", { name: "Bike shop" }).click();
    await page.getByRole("link", { name: "Ask" }).click();
    await page.getByLabel("Patch to compare with").selectOption({ index: 1 });
    await page.getByLabel("Ask as a caller would").fill(`How much is a tune-up? ${MARKUP}`);
    await button(page, "Send").click();
    const patched = page.getByRole("region", { name: "With patch A" });
    await button(patched, "Keep as a pinned call").click();
    await expect(patched).toContainText(MARKUP);
    await expect(patched.getByRole("link", { name: "a pinned call" })).toBeVisible();
    await patched.getByText("Looked up “Tune-up”").click();
    await expect(patched.getByRole("listitem").first()).toContainText(/prices\.md: .*Tune-up: \$85/s);
    await inspect(page, "ask");
  });

  await test.step("the patch waits until it is replayed with that case", async () => {
    await page.getByRole("link", { name: "Overview" }).click();
    await openFailure(page);
    await expect(button(page, /Promote/)).toBeDisabled();
    await button(page, "Replay again").click();
    await button(page.getByRole("dialog"), "Start").click();
    await expect(page.getByRole("row", { name: /Pinned/ })).toContainText("Still passes");
    await expect(button(page, /Promote/)).toBeEnabled();
  });

  await test.step("a locked passage refuses an edit, whose text is kept", async () => {
    await page.getByRole("link", { name: "Bike shop" }).click();
    await page.getByRole("navigation", { name: "Agent" }).getByRole("link", { name: "Settings" }).click();
    await page.getByLabel("Passage to lock").fill("what the work costs");
    await button(page, "Lock passage").click();
    await expect(button(page, "Unlock")).toBeVisible();
    await inspect(page, "locks");
    await page.getByRole("link", { name: "Overview" }).click();
    await openFailure(page);
    await page.getByRole("heading", { name: "Rewrite the prompt" }).click();
    await button(page, "Edit").click();
    await page.getByLabel("Text of the patch").fill("Be brief.");
    await button(page, "Save and replay").click();
    await expect(page.getByRole("article").getByRole("alert")).toContainText("changes a locked passage in “Prices”");
    const asked = page.waitForEvent("dialog").then((question) => question.dismiss());
    await page.getByRole("link", { name: "Inbox" }).click();
    await asked;
    await expect(page.getByLabel("Text of the patch")).toHaveValue("Be brief.");
  });
});
