import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  ASK_NUMBER,
  BOOKED,
  CONFIRM_DAY,
  deskFiles,
  deskScript,
  HAPPY,
  NO_DISCOUNTS,
} from "@/test/fixtures/booking-desk";
import { fileOf } from "@/test/fixtures/graph-parts";
import { button, choose, go, openTab, test } from "./fixtures";
import { inspect } from "./inspect";

const PHONE = { width: 390, height: 844 };
const list = (page, name) => page.getByRole("list", { name });
const link = (scope, name) => scope.getByRole("link", { name });

async function addDesk(page, model) {
  model.play(deskScript);
  const { workflow, tools, calls } = deskFiles();
  await link(page, "Add from files").click();
  await choose(page, "Dograh export", workflow);
  await choose(page, "Calls (optional)", calls);
  await choose(page, "Tools (optional)", tools);
  await button(page, "Add agent").click();
}

test("a designer adds a goal, and follows its numbers to their calls", async ({ server: _, page, model }) => {
  await addDesk(page, model);
  const graph = page.getByRole("region", { name: "Workflow graph" });
  await expect(link(graph, "5 took Booking")).toBeVisible();
  await link(page, "Add a goal").click();
  await button(page, "Add Book slot").click();
  await expect(list(page, "The agent's goals")).toContainText("3 met · 2 missed");

  await button(page, "Write a goal").click();
  await page.getByLabel("Name").fill(HAPPY.name);
  await page.getByLabel("Kind of Met when").selectOption("question");
  await page.getByLabel("Subject of Met when").fill(HAPPY.met.question);
  await inspect(page, "goal-form");
  await button(page, "Save goal").click();
  await button(page, "Check 7 calls again").click();
  await expect(page.getByRole("listitem", { name: HAPPY.name })).toContainText("3 met · 3 missed");

  const [download] = await Promise.all([page.waitForEvent("download"), link(page, "Export").click()]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toEqual([BOOKED, HAPPY]);
  await button(page, "Import").click();
  await choose(page, "Goals file", fileOf("goals.json", [{ name: "Pay", met: { node: "Payment" } }]));
  await button(page, "Import goals").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText('no node "Payment"');
  await button(page, "Cancel").click();

  await openTab(page, "Overview");
  await expect(page.getByRole("img", { name: "The goal's rate over time" })).toBeVisible();
  await inspect(page, "goal-overview");
  await link(graph, "2 left here").click();
  await expect(page.getByText("2 real calls that missed “Book slot” and left at the “Booking” node")).toBeVisible();
  await button(page, "By goal").click();
  await page.getByRole("menuitemradio", { name: "met “Happy”" }).click();
  await expect(page.getByRole("table", { name: "Calls" }).getByRole("row")).toHaveText([
    /Goal: Happy/,
    /Met/,
    /Met/,
    /Met/,
  ]);
  await inspect(page, "goal-calls");
  await button(page, "Book me in for Friday.").first().click();
  await expect(list(page, "Goals").getByRole("listitem")).toHaveText(["Met Book slot", "Met Happy"]);
  await page.keyboard.press("Escape");

  await openTab(page, "Versions");
  await expect(page.getByRole("listitem", { name: "v1" })).toContainText("3 met · 2 missed");
  await go(page, "Statistics");
  await link(page.getByRole("table", { name: "Goals" }), /^2$/).click();
  await expect(page.getByRole("heading", { name: "Real calls that missed “Book slot”" })).toBeVisible();
  await expect(page.getByText("2 rows")).toBeVisible();
});

test("a designer goes through the offered rules by keyboard, and each gets its rate", async ({
  server: _,
  page,
  model,
}) => {
  await addDesk(page, model);
  await expect(page.getByText("3 rules from the prompts wait to be looked at.")).toBeVisible();
  await openTab(page, "Goals");
  const [offered, kept] = ["Offered rules", "Kept rules"].map((name) => list(page, name).getByRole("listitem"));
  await expect(page.getByText("Estimate: 5 model requests")).toBeVisible();
  await inspect(page, "rules-offered");

  await page.keyboard.press("j");
  await page.keyboard.press("y");
  await expect(kept).toHaveText([new RegExp(ASK_NUMBER)]);
  await page.keyboard.press("n");
  await expect(offered).toHaveText([new RegExp(NO_DISCOUNTS)]);
  await page.keyboard.press("e");
  await page.getByRole("textbox", { name: "Rule" }).fill("Never give a discount.");
  await page.keyboard.press("Enter");
  await expect(kept).toHaveCount(2);

  await button(page, "Read 5 prompts").click();
  await expect(offered).toHaveText([/Ask what they need first/]);
  await page.keyboard.press("a");
  await expect(kept).toHaveCount(3);
  await expect(page.getByText(CONFIRM_DAY)).toBeHidden();
  await button(page, "Check 7 calls again").click();
  await expect(kept.last()).toContainText("Broken in 1 of 6 calls");
  await page.setViewportSize(PHONE);
  await inspect(page, "rules-phone");
  await link(page, "Broken in 1").click();
  await expect(page.getByRole("table", { name: "Calls" }).getByRole("row")).toHaveText([/opened/, /tandems/]);
});
