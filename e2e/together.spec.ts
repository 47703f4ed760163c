import { expect } from "@playwright/test";
import { DOCUMENT_ID } from "@/test/fixtures/bike-shop";
import { DESK_PRICES, deskCalls, desksDefinition, desksScript, LOOKUP } from "@/test/fixtures/three-desks";
import { test } from "./connected";
import { button } from "./fixtures";
import { inspect } from "./inspect";

test.use({
  prepare: {
    shop({ fake, live, addCall }) {
      live().workflow_json = desksDefinition({ stale: true });
      fake.documents.length = 0;
      fake.addDocument(DOCUMENT_ID, "prices.md", DESK_PRICES);
      fake.runs.clear();
      for (const call of deskCalls({ stale: true })) addCall(call);
    },
  },
});

test("a designer releases two patches as one version, and puts them back after a colleague's publish", async ({
  page,
  shop,
  model,
}) => {
  test.slow();
  model.play(desksScript);
  const fixedDesks = () =>
    shop.live().workflow_json.nodes.flatMap(({ id, data }) => (data.prompt.includes(LOOKUP) ? id : []));
  const inbox = () => page.goto(`${shop.origin}/inbox`);
  const failures = page.getByRole("list", { name: "Failures" });
  for (const title of [/^The “Parts” node/, /^The “Repairs” node.*look/]) {
    await inbox();
    await failures.getByRole("link", { name: title }).click();
    await button(page, "Start a repair").click();
    await expect(button(page, "Promote to live as v2")).toBeEnabled();
  }
  await page.getByText("Also fixes").first().scrollIntoViewIfNeeded();
  await inspect(page, "also-mends");

  await inbox();
  await button(page, "Release several together").click();
  const dialog = page.getByRole("dialog");
  await expect(button(dialog, "Replay together")).toBeDisabled();
  for (const desk of ["Parts", "Repairs"]) await dialog.getByLabel(`Require a tool on ${desk}`).check();
  await inspect(page, "together-dialog");
  await button(dialog, "Replay 2 together").click();
  await expect(button(page, "Promote to live as v2")).toBeEnabled();
  await expect(page.getByText(/tries reused/)).toBeVisible();
  await inspect(page, "together-replay");
  await button(page, "Promote to live as v2").click();
  const row = (number) => page.getByRole("listitem", { name: `v${number}` });
  await expect(button(row(2), "Take this fix out")).toHaveCount(2);
  expect(fixedDesks()).toEqual(["repairs", "parts"]);
  await inspect(page, "together-versions");

  const draft = desksDefinition({ stale: true });
  draft.nodes.at(-1).data.prompt = "[goodbye] Wish them well.";
  shop.publish(draft);
  await page.goto(`${shop.origin}/settings/connections`);
  await button(page, "Sync now").click();
  await page.goto(`${shop.origin}/agents/${shop.agentId}`);
  await expect(page.getByText("2 fixes were undone by v3")).toBeVisible();
  await page.goto(shop.versions);
  await expect(row(2).getByText("Undone by v3")).toHaveCount(2);
  await expect(button(page, "Put them back as v4")).toBeVisible();
  await inspect(page, "undone-versions");
  await page.goto(`${shop.origin}/audit`);
  await expect(page.getByText(/were undone by v3/)).toBeVisible();

  await inbox();
  await expect(failures.getByText("Undone by v3")).toHaveCount(3);
  await inspect(page, "undone-inbox");
  await failures.getByRole("link", { name: /^The “Parts” node/ }).click();
  await page.setViewportSize({ width: 375, height: 700 });
  await expect(page.getByRole("region", { name: "Verdict", exact: true })).toBeVisible();
  await expect(button(page, "Put them back as v4")).toBeVisible();
  await inspect(page, "undone-failure");
  await button(page, "Put them back as v4").click();
  await expect(page.getByText("Resolved in v4")).toBeVisible();
  expect([fixedDesks(), shop.live().workflow_json.nodes.at(-1).data.prompt]).toEqual([
    ["repairs", "parts"],
    "[goodbye] Wish them well.",
  ]);
});
