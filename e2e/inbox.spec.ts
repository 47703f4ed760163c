import { expect } from "@playwright/test";
import { CALLS, callsFile, shopFiles } from "@/test/fixtures/bike-shop";
import { addAgent, button, test } from "./fixtures";
import { consoleErrors, inspect } from "./inspect";

const MARKUP = "<b>Bikes</b> & <img src=x>";
const UNCHECKABLE = {
  id: "vague",
  turns: [{ caller: "Do you sell helmets?", agent: "Yes, we sell every brand.", node: "prices" }],
};

const rowsOf = (page) => page.getByRole("list", { name: "Failures" }).getByRole("listitem");

async function addShop(page, name, calls = CALLS) {
  await addAgent(page, { ...shopFiles({ name }), calls: [callsFile(calls)] });
  await expect(page.getByRole("navigation", { name: "Agent" })).toBeVisible();
}

test("a designer sorts the inbox by keyboard, while a new failure waits its turn", async ({
  server,
  page,
  context,
}) => {
  const errors = consoleErrors(page);
  const rows = rowsOf(page);
  const press = (key) => page.keyboard.press(key);
  await addShop(page, MARKUP, [...CALLS, UNCHECKABLE]);
  await page.goto(`${server.origin}/inbox`);
  await expect(rows).toHaveText([/<b>Bikes<\/b> & <img src=x> · Said “\$40”.*New.*1 call/]);
  await expect(page.getByRole("region", { name: "Calls without a verdict" })).toContainText(
    "1 call could not be checked",
  );

  const other = await context.newPage();
  await other.goto(server.origin);
  await addShop(other, "Second shop");
  await other.close();
  await expect(button(page, "1 new")).toBeVisible();
  await expect(rows).toHaveCount(1);
  await inspect(page, "inbox");
  await button(page, "1 new").click();
  await expect(rows).toHaveText([/Second shop/, /Bikes/]);

  await press("/");
  await page.keyboard.type("SECOND d");
  await expect(page).toHaveURL(/search=SECOND/);
  await expect(rows).toHaveText([/Second shop/]);
  await page.getByRole("searchbox").fill("brakes");
  await button(page, "Clear the filters").click();
  await expect(rows).toHaveCount(2);
  await expect(page.getByRole("searchbox")).toHaveValue("");

  await press("j");
  await press("d");
  await press("Escape");
  await expect(rows.first().getByRole("link")).toBeFocused();
  await press("d");
  await inspect(page, "dismiss");
  await press("ArrowDown");
  await press("Enter");
  await expect(rows).toHaveText([/Bikes/]);
  await expect(rows.getByRole("link")).toBeFocused();
  await button(page, "Undo").hover();
  await inspect(page, "dismissed");
  await button(page, "Undo").click();
  await expect(rows).toHaveCount(2);

  await press("?");
  await expect(page.getByRole("dialog")).toContainText("Next failure");
  await inspect(page, "shortcuts");
  await press("Escape");
  await press("ArrowDown");
  await press("Enter");
  await expect(page).toHaveURL(/failures/);
  expect(errors).toEqual([]);
});

test("the inbox works on a phone, keeps its rows when the server goes, and its keys can be turned off", async ({
  server,
  page,
}) => {
  const rows = rowsOf(page);
  await page.setViewportSize({ width: 375, height: 740 });
  await addShop(page, "Bike shop");
  await page.goto(server.origin);
  await expect(page.getByRole("link", { name: "1 open failure" })).toBeVisible();
  await inspect(page, "agents-phone");
  await page.goto(`${server.origin}/inbox`);
  await button(rows, "Dismiss").click();
  await page.getByLabel("It is not important").check();
  await button(page.getByRole("dialog"), "Dismiss").click();
  await expect(page.getByText(/5 calls checked, latest/)).toBeVisible();
  await button(page, /^Status/).click();
  await page.getByRole("menuitemradio", { name: "Dismissed" }).click();
  await page.reload();
  await expect(rows).toContainText("it is not important");
  await inspect(page, "inbox-phone");

  await page.keyboard.press("?");
  await page.getByRole("switch", { name: "Use shortcuts" }).click();
  await page.keyboard.press("Escape");
  await page.keyboard.press("j");
  await expect(rows.getByRole("link")).not.toBeFocused();

  await server.stop();
  await expect(page.getByRole("main").getByRole("alert")).toContainText(/not answering.*was loaded just now/);
  await expect(rows).toHaveCount(1);
});
