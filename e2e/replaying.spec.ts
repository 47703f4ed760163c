import { expect } from "@playwright/test";
import { startFakeGuild } from "@/test/fakes/guild";
import {
  CALLS,
  callsFile,
  priceCall,
  shopFiles,
  shopScript,
  withoutParts,
  workflowFile,
} from "@/test/fixtures/bike-shop";
import { addAgent, button, choose, go, openFailure, openTab, test } from "./fixtures";
import { inspect } from "./inspect";

async function setRepairLimit(page, requests) {
  await go(page, "Settings");
  await page.getByLabel("One repair or probe: Requests").fill(requests);
  await button(page, "Save limits").click();
  await expect(page.getByRole("region", { name: "Limits" })).toContainText("Saved.");
}

test("a repair is estimated, stops at its limit, resumes and is replayed more", async ({ server: _, model, page }) => {
  await addAgent(page, shopFiles());
  await openFailure(page);
  const failure = page.url();
  await expect(page.getByText(/Estimate: [\d,]+ model requests.*cost unknown/)).toBeVisible();
  await button(page, "Read the whole call").click();
  await button(page, "Pin").click();
  await expect(button(page, "Unpin")).toBeVisible();
  await page.keyboard.press("Escape");

  await setRepairLimit(page, "12");
  await page.getByLabel("Provider").selectOption("vLLM");
  await page.getByLabel("Endpoint address").fill(model.baseUrl);
  await page.getByLabel("Agent model").fill("shop-agent");
  await page.getByRole("textbox", { name: "Judge model" }).fill("mute");
  await page.getByLabel("Patch writer").fill("mute");
  await page.getByLabel("Prices").fill("shop-agent=100/200");
  await button(page, "Save and test").click();
  await expect(page.getByRole("alert").filter({ hasText: "Judge model, mute:" })).toBeVisible();

  await page.goto(failure);
  await expect(page.getByText(/Estimate: .*\$\d.*too little room/)).toBeVisible();
  await button(page, "Start a repair").click();
  await expect(page.getByRole("alert").filter({ hasText: "12 model requests for one repair" })).toBeVisible();
  await setRepairLimit(page, "5000");
  await expect(page.getByRole("region", { name: "Limits" })).toContainText("Today: 12 model requests");

  await page.goto(failure);
  await button(page, "Resume").click();
  const winner = page.getByRole("article", { name: /Require a tool/ });
  await expect(winner).toContainText("Recommended");
  await expect(winner.getByText("can miss a rare one")).toBeVisible();
  await expect(page.getByRole("row", { name: /This failure/ })).toContainText("Pinned");
  await page
    .getByRole("row", { name: /Simulated caller/ })
    .first()
    .getByRole("button")
    .first()
    .click();
  await expect(page.getByRole("region", { name: "With patch A" }).getByText("Caller:").nth(1)).toBeAttached();
  await page.keyboard.press("Escape");

  await button(page, "Replay more").click();
  await button(page.getByRole("dialog"), "Start").click();
  await expect(page.getByRole("region", { name: "Patches" })).toContainText(
    /thorough replay · [\d,]+ model requests.*\$/,
  );
  await expect(button(page, /Promote/)).toBeEnabled();
});

test("a designer saves a sample answer and replays an edit", async ({ server: _, page }) => {
  await addAgent(page, shopFiles({ documentOn: "prices" }));
  await expect(page.getByRole("region", { name: "Failures" }).getByRole("link")).toBeVisible();
  await openTab(page, "Settings");
  await button(page, "Add an answer").click();
  await page.getByLabel("Tool", { exact: true }).fill("check_stock");
  await page.getByLabel("Answer, as JSON").fill("in stock");
  await button(page, "Save answer").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("must be JSON");
  await page.getByLabel("Answer, as JSON").fill('{"in_stock": true}');
  await button(page, "Save answer").click();
  await expect(page.getByRole("region", { name: "Saved tool answers" })).toContainText("check_stock(any)");

  await openTab(page, "Versions");
  await button(page, "Replay an edit").click();
  await choose(page, "Edited export", { name: "broken.json", bytes: "{" });
  await button(page, "Start the replay").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("broken.json");
  const prompt = "Call retrieve_from_knowledge_base, then tell the caller what the work costs.";
  await choose(page, "Edited export", workflowFile({ documentOn: "prices", prompt }));
  await button(page, "Start the replay").click();
  await expect(page.getByText("Passed replay")).toBeVisible();
  await expect(page.locator("ins")).toContainText("retrieve_from_knowledge_base");
  await expect(page.getByRole("row", { name: /This failure/ })).toContainText("Fixed");
});

test("an edit that takes a node away waits for a designer to accept that", async ({ server: _, page }) => {
  await addAgent(page, shopFiles({ documentOn: "prices" }));
  await expect(page.getByRole("region", { name: "Failures" }).getByRole("link")).toBeVisible();
  await openTab(page, "Versions");
  await button(page, "Replay an edit").click();
  await choose(page, "Edited export", withoutParts());
  await button(page, "Start the replay").click();
  await expect(page.getByText('It removes the node "Parts".')).toBeVisible();
  await inspect(page, "edit-to-accept");
  await button(page, "Accept Parts").click();
  await expect(page.getByText("Passed replay")).toBeVisible();
  await expect(page.getByText('A person accepted "Parts"')).toBeVisible();
  await inspect(page, "edit-accepted");
});

test("a failure that does not come back is said so, and its harmless patch is marked", async ({
  server: _,
  model,
  page,
}) => {
  model.play((request) => {
    const reply = shopScript(request);
    return reply.content ? { content: reply.content.replace("$40", "$85") } : reply;
  });
  await addAgent(page, shopFiles());
  await openFailure(page);
  await button(page, "Start a repair").click();
  await expect(page.getByText("first choose Replay more")).toBeVisible();
  await expect(button(page, /Promote/)).toBeDisabled();
  await button(page, "Replay more").click();
  await button(page.getByRole("dialog"), "Start").click();
  await expect(page.getByText("You can still promote one")).toBeVisible();
  await expect(page.getByRole("row", { name: /This failure/ })).not.toContainText("Fixed");
  await button(page, /Promote/).click();
  await expect(page.getByText("Resolved in v2")).toBeVisible();
  await page.getByRole("link", { name: "Bike shop" }).click();
  await openTab(page, "Versions");
  await expect(page.getByRole("region", { name: "Versions" })).toContainText("Not reproduced");
});

test("Guild's opinion is shown with its link, and Advanced refuses bad settings", async ({
  start,
  variables,
  page,
}) => {
  const guild = await startFakeGuild();
  Object.assign(variables, guild.env);
  await page.goto((await start()).link);
  await addAgent(page, shopFiles());
  await openFailure(page);
  await button(page, "Start a repair").click();
  await expect(page.getByRole("link", { name: "Open in Guild" })).toHaveAttribute("href", /sessions/);
  await guild.close();

  await go(page, "Settings");
  await page.getByText("Advanced").click();
  await page.getByLabel("Guild trigger key").fill("no-colon");
  await button(page, "Save Guild").click();
  await expect(page.getByRole("region", { name: "Guild" }).getByRole("alert")).toContainText("key_id:secret");
  await page.getByLabel("Index", { exact: true }).selectOption("Qdrant");
  await button(page, "Save and build").click();
  await expect(page.getByRole("region", { name: "Memory index" }).getByRole("alert")).toContainText("http://");
  await go(page, "Agents");
  await expect(page.getByRole("link", { name: "1 open failure" })).toBeVisible();
});

test("a second survivor is replayed with the first before both are live", async ({ server: _, model, page }) => {
  model.play((request) => {
    const reply = shopScript(request);
    return request.messages[0].content.includes("$45") && reply.content
      ? { content: reply.content.replace("$55", "$45") }
      : reply;
  });
  const calls = [callsFile([...CALLS.slice(0, 4), priceCall("stale", "Brake bleed", 45)])];
  await addAgent(page, {
    ...shopFiles({ prompt: "Tell the caller what the work costs. A brake bleed is $45." }),
    calls,
  });
  const open = (said) =>
    page
      .getByRole("listitem")
      .filter({ hasText: `Said “${said}”` })
      .getByRole("link")
      .click();
  for (const said of ["$40", "$45"]) {
    await go(page, "Inbox");
    await open(said);
    await expect(page.getByText("Estimate: ")).toBeVisible();
    await button(page, "Start a repair").click();
    await expect(button(page, /Promote/)).toBeEnabled();
  }
  await button(page, /Promote/).click();
  await expect(page.getByText("Resolved in v2")).toBeVisible();

  await go(page, "Inbox");
  await open("$40");
  await expect(button(page, "Promote to live as v3")).toBeDisabled();
  await button(page, "Replay on v2").click();
  await button(page.getByRole("dialog"), "Start").click();
  await expect(page.getByRole("row", { name: /Fixed earlier/ })).toContainText("Still passes");
  await button(page, "Promote to live as v3").click();
  await expect(page.getByText("Resolved in v3")).toBeVisible();
});
