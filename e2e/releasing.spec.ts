import { expect } from "@playwright/test";
import { test } from "./connected";
import { button } from "./fixtures";
import { inspect } from "./inspect";

const promptOf = (version, id) => version.workflow_json.nodes.find((node) => node.id === id).data.prompt;

test("a designer promotes past a moved version and a draft, compares, and rolls back on a phone", async ({
  page,
  shop,
}) => {
  test.slow();
  const dialog = page.getByRole("dialog");
  const row = (number) => page.getByRole("listitem", { name: `v${number}` });
  await page.goto(shop.versions);
  await expect(page.getByText("One version so far")).toBeVisible();
  await expect(row(1)).toContainText("1 of 5 calls wrong");
  await expect(button(page, "Roll back")).toBeDisabled();

  await page.goto(`${shop.origin}/inbox`);
  await page.getByRole("link", { name: /Prices/ }).click();
  await button(page, "Start a repair").click();
  await expect(button(page, "Promote to live as v2")).toBeEnabled();
  // Only the click may tell Regraft of the new version, and not a sync that comes just before it.
  await page.route(page.url(), (route) => {
    if (shop.live().version_number === 1) shop.publish(shop.withPrompt("parts", "Take an <b>order</b> politely."));
    return route.continue();
  });
  await button(page, "Promote to live as v2").click();
  await expect(dialog).toContainText(/v2 went live meanwhile.*<b>order<\/b> politely/);
  await inspect(page, "release-moved");
  await button(dialog, "Replay on v2").click();

  shop.saveDraft(shop.withPrompt("goodbye", "Say goodbye, and thank them."));
  await button(page, "Promote to live as v3").click();
  await expect(dialog).toContainText("and thank them");
  await inspect(page, "release-draft");
  await expect(dialog.getByRole("region", { name: "What this release carries into it" })).toContainText(
    "retrieve_from_knowledge_base",
  );
  await button(dialog, "Publish, and update the draft").click();
  await expect(page.getByText(/: Dograh confirms that v3 is live\.$/)).toBeVisible();
  expect([promptOf(shop.live(), "goodbye"), promptOf(shop.draft(), "goodbye")]).toEqual([
    "Say goodbye.",
    "Say goodbye, and thank them.",
  ]);
  expect(promptOf(shop.draft(), "prices")).toBe(promptOf(shop.live(), "prices"));

  await page.goto(shop.versions.replace("/versions", ""));
  const added = page.getByRole("region", { name: "What Regraft has added" });
  await added.getByText(/of its \d+ words, from 1 fix/).click();
  await expect(added.getByRole("blockquote")).toContainText("retrieve_from_knowledge_base");
  await added.scrollIntoViewIfNeeded();
  await inspect(page, "agent-added");

  await page.goto(shop.versions);
  await expect(row(2)).toContainText(/Published in Dograh.*Changed “Parts”/);
  await page.getByRole("link", { name: "changes the draft and “Prices”" }).click();
  await expect(page.getByRole("region", { name: "Compare" })).toContainText(
    /retrieve_from_knowledge_base.*It reopens/s,
  );
  await inspect(page, "versions");

  await page.setViewportSize({ width: 375, height: 700 });
  await page.mouse.wheel(0, 2_000);
  const rollBack = button(page.locator("header"), "Roll back to v2");
  await expect(rollBack).toBeInViewport({ ratio: 1 });
  shop.fake.interfere = ({ method }) => (method === "POST" ? [422, { detail: "Not valid" }] : undefined);
  await rollBack.click();
  await expect(dialog).toContainText(/Not rolled back.*Not valid.*v3 is live/);
  shop.fake.interfere = () => undefined;
  await button(dialog, "Try again").click();
  await expect(page.getByText("Live: v4, restores v2")).toBeVisible();
  expect(promptOf(shop.draft(), "prices")).toBe("Tell the caller what the work costs.");
  await button(page.locator("header"), "Roll back to v1").dispatchEvent("click", { detail: 2 });
  await inspect(page, "versions-phone");
  await button(row(4), "Undo").click();
  await expect(page.getByText("Live: v5, restores v3")).toBeVisible();
  expect(promptOf(shop.live(), "prices")).toContain("retrieve_from_knowledge_base");

  await page.setViewportSize({ width: 1440, height: 900 });
  await button(page, "Test my draft").click();
  await expect(page.getByRole("heading", { name: "Draft v6" })).toBeVisible();
  await expect(page.getByRole("region", { name: "Decision" })).toBeVisible();
  await inspect(page, "edit-draft");
  await page.goto(shop.versions);
  await button(row(3), "Take this fix out").click();
  await expect(button(page, "Take it out as v6")).toBeEnabled();
  await inspect(page, "edit-take-out");
  await button(page, "Take it out as v6").click();
  await button(dialog, "Publish only").click();
  await expect(row(6)).toContainText("One fix taken out");
  expect(promptOf(shop.live(), "prices")).toBe("Tell the caller what the work costs.");
  const warning = page.getByText("Publishing Dograh's draft v7 would undo v6.");
  await expect(warning).toBeVisible();
  await inspect(page, "release-draft-gap");
  await button(page, "Dismiss").click();
  await expect(warning).toBeHidden();
});

test("a rollback that was cut off is reported, and the draft that it saved can be put back", async ({ page, shop }) => {
  const dialog = page.getByRole("dialog");
  await page.goto(shop.versions);
  await expect(page.getByText("1 of 5 calls wrong")).toBeVisible();
  shop.publish(shop.withPrompt("parts", "Sell."));
  shop.saveDraft(shop.withPrompt("goodbye", "Say farewell."));
  await button(page, "Test my draft").click();
  await expect(page.getByRole("heading", { name: "Draft v3" })).toBeVisible();
  await page.goto(shop.versions);

  shop.fake.interfere = ({ method }) => {
    if (method !== "POST") return;
    shop.saveDraft(shop.withPrompt("parts", "Sell more."));
    return [502, "Bad Gateway"];
  };
  await button(page, "Restore v1").click();
  await expect(dialog).toContainText(/is not finished.*v2 is live/);
  await button(dialog, "Cancel").click();
  await expect(button(page, "See the saved draft")).toBeVisible();
  await inspect(page, "release-left-over");
  await button(page, "See the saved draft").click();
  await expect(dialog).toContainText("farewell");
  await inspect(page, "release-saved-draft");
  shop.publish(shop.draft().workflow_json);
  await button(dialog, "Put it back in Dograh").click();
  await expect(page.getByText("Live: v3")).toBeVisible();
  expect(promptOf(shop.draft(), "goodbye")).toBe("Say farewell.");
});

test("a rollback past a deleted document names its cost, and goes on once that is accepted", async ({ page, shop }) => {
  const definition = shop.withPrompt("prices", "Guess.");
  await page.goto(shop.versions);
  await expect(page.getByText("1 of 5 calls wrong")).toBeVisible();
  definition.nodes.find(({ id }) => id === "parts").data.document_uuids = [];
  shop.publish(definition);
  shop.fake.documents.length = 0;
  shop.saveDraft(shop.withPrompt("goodbye", "Say farewell."));
  await button(page, "Test my draft").click();
  await expect(page.getByRole("heading", { name: "Draft v3" })).toBeVisible();
  await page.goto(shop.versions);
  await button(page, "Restore v1").click();
  await expect(page.getByRole("dialog")).toContainText(/comes at a cost.*which Dograh does not have/);
  await inspect(page, "release-costs");
  await button(page, "Roll back anyway").click();
  await expect(page.getByText(/: Dograh confirms that v3 is live\.$/)).toBeVisible();
  expect(promptOf(shop.live(), "prices")).toBe("Tell the caller what the work costs.");
});
