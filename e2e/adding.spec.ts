import { expect } from "@playwright/test";
import { CALLS, callsFile, knowledgeFile, priceCall, shopFiles, workflowFile } from "@/test/fixtures/bike-shop";
import { fileOf } from "@/test/fixtures/builders";
import { addAgent, button, choose, openFailure, openTab, test } from "./fixtures";

test("a bad file is named and nothing is lost; a bad call is listed and the rest kept", async ({ server, page }) => {
  const lost = { id: "lost", turns: [{ caller: "Hi", agent: "Hello", node: "nowhere" }] };
  const files = {
    ...shopFiles(),
    workflow: fileOf("broken.json", '{\n"name": }'),
    calls: [callsFile([...CALLS, lost])],
  };
  await addAgent(page, files);
  await expect(page.getByRole("main").getByRole("alert")).toContainText(/broken\.json, line 2/);
  expect((await (await page.request.get(`${server.origin}/api/views/agents`)).json()).rows).toEqual([]);

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "shop.json"));
    return transfer;
  }, new TextDecoder().decode(workflowFile().bytes));
  await page.getByText("Dograh export").dispatchEvent("drop", { dataTransfer });
  await button(page, "Add agent").click();
  await expect(page.getByRole("main")).toContainText(/calls\.jsonl, line 6.*nowhere/);
  await page.getByRole("link", { name: "Open the agent" }).click();
  await expect(page.getByRole("region", { name: "Knowledge" })).toContainText("prices.md");

  await button(page, "Add calls").click();
  const dialog = page.getByRole("dialog");
  await choose(dialog, "Calls", callsFile([...CALLS, priceCall("later")]));
  await button(dialog, "Add and check").click();
  await expect(dialog).toContainText("Added 1 call. 5 calls were already here.");
  await button(dialog, "Done").click();
  await openTab(page, "Calls");
  await expect(button(page, "Correct 5")).toBeVisible();
});

test("an agent with no calls is probed with one button", async ({ server: _, page }) => {
  await addAgent(page, { ...shopFiles(), calls: [] });
  await button(page, "Probe the agent").click();

  await expect(page.getByRole("region", { name: "Failures" })).toContainText("Said “$40”, the source says “$85”");
  await openTab(page, "Calls");
  await expect(page.getByRole("row", { name: /Simulated/ })).toHaveCount(5);
  await button(page, "Wrong answer 1").click();
  await expect(page.getByRole("row", { name: /Simulated/ })).toHaveCount(1);
  await button(page, /How much is the tune-up/).click();
  await expect(page.getByRole("dialog").locator("mark")).toHaveText("$40");
  await page.goBack();
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("markup in names, prompts, calls and file names stays text", async ({ server: _, page }) => {
  const markup = "<img src=x onerror=alert()>";
  const wrong = priceCall(markup, "Tune-up", 40);
  wrong.turns[0].caller += ` ${markup}`;
  await addAgent(page, {
    workflow: workflowFile({ name: `Café ${markup}`, prompt: `Give prices. </script>${markup}` }),
    knowledge: [knowledgeFile(`Preise für ${markup}.md`)],
    calls: [callsFile([wrong, ...CALLS.slice(1)])],
  });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(`Café ${markup}`);
  await openTab(page, "Versions");
  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "File of v1" }).click();
  expect((await downloading).suggestedFilename()).toMatch(/^caf.*img-src-x-onerror-alert-v1\.json$/);
  await openTab(page, "Overview");
  await openFailure(page);
  await button(page, "Start a repair").click();
  await expect(page.getByText("Recommended")).toBeVisible();
  await page.reload();

  await expect(page.getByRole("figure")).toContainText(`Preise für ${markup}.md`);
  for (const name of ["Verdict", "Patches", "Replays"]) {
    await expect(page.getByRole("region", { name })).toContainText(markup);
  }
  await button(page, "Whole workflow").click();
  await expect(page.getByRole("dialog").getByRole("region", { name: "Workflow graph" })).toContainText(markup);
  await expect(page.locator(":is(main, [role=dialog]) img")).toHaveCount(0);
});
