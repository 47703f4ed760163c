import { expect } from "@playwright/test";
import { shopDefinition } from "@/test/fakes/dograh-bike-shop";
import { newAgent, saveDraft } from "@/test/fakes/dograh-store";
import { DOCUMENT_ID } from "@/test/fixtures/bike-shop";
import { addStaleCall } from "@/test/fixtures/stale-copy";
import { test } from "./connected";
import { button } from "./fixtures";
import { inspect } from "./inspect";

const VERIFIED =
  "# Prices\n\n| Work | Price | Our cost |\n|---|---|---|\n| Tune-up | $95 | $31 |\n| Flat repair | $18 | $4 |\n";
const documentsOf = (version) => version.workflow_json.nodes.find(({ id }) => id === "prices").data.document_uuids;

test.use({
  prepare: {
    shop(shop) {
      shop.live().workflow_json = shopDefinition({ documentOn: "prices" });
      shop.fake.runs.clear();
      addStaleCall(shop);
      shop.fake.agents.set(8, newAgent("Second shop", shop.live().workflow_json));
    },
    verified: VERIFIED,
  },
});

test("a designer replaces Dograh's stale copy past a draft that clashes, and undoes it", async ({ page, shop }) => {
  const dialog = page.getByRole("dialog");
  const workflow_definition = structuredClone(shop.live().workflow_json);
  workflow_definition.nodes.find(({ id }) => id === "prices").data.document_uuids = [];
  saveDraft(shop.agent, {
    workflow_definition,
    workflow_configurations: { max_call_duration: 90 },
    template_context_variables: { city: "Leeds" },
  });
  await page.goto(`${shop.origin}/inbox`);
  await page.getByRole("link", { name: /prices.md gave the agent/ }).click();
  await expect(button(page, "Replace it as v2")).toBeEnabled();
  await inspect(page, "stale-copy");
  await button(page, "Replace it as v2").click();
  await expect(dialog.getByRole("textbox")).toHaveValue(/Tune-up; Price: \$95\n/);
  await expect(dialog).toContainText(/not uploaded:.*Our cost.*keep the old copy.*Second shop/s);
  await inspect(page, "release-upload");
  await button(dialog, "Upload and publish").click();
  await expect(dialog).toContainText(/cannot be carried into it.*max_call_duration is 90.*city is added/s);
  await inspect(page, "release-draft-clash");
  await button(dialog, "Publish, and put the draft back").click();
  await expect(page.getByText(/: Dograh confirms that v2 is live\.$/)).toBeVisible();
  expect(documentsOf(shop.live())).toEqual([shop.fake.documents[0].document_uuid]);
  await expect(page.getByText("draft v3 would undo v2")).toBeVisible();
  await inspect(page, "stale-copy-replaced");

  await page.goto(shop.versions);
  await expect(page.getByRole("listitem", { name: "v2" })).toContainText("Stale document replaced");
  await expect(page.getByText("draft v3 would undo v2")).toBeVisible();
  await button(page.locator("header"), "Roll back to v1").click();
  await expect(page.getByText("Live: v3, restores v1")).toBeVisible();
  expect(documentsOf(shop.live())).toEqual([DOCUMENT_ID]);
});
