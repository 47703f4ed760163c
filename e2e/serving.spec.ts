import { expect } from "@playwright/test";
import { shopFiles } from "@/test/fixtures/bike-shop";
import { addAgent, button, openFailure, pathNodes, test } from "./fixtures";

test("nothing is served until the printed link is opened, and the session outlives a restart", async ({
  server,
  start,
  page,
  context,
  request,
}) => {
  await expect(page).toHaveURL(`${server.origin}/`);
  expect(await context.cookies()).toMatchObject([{ httpOnly: true, sameSite: "Lax" }]);
  await addAgent(page, shopFiles());
  await expect(page.getByRole("region", { name: "Failures" })).toContainText("$85");
  const agent = new URL(page.url()).pathname;
  const download = `${agent}/versions/1/download`;
  expect((await page.request.get(server.origin + download)).status()).toBe(200);

  const paths = ["/", agent, "/api/views/agents", download];
  for (const path of paths) {
    for (const method of ["GET", "POST"]) {
      const response = await request.fetch(server.origin + path, { method });
      expect([path, response.status()]).toEqual([path, 401]);
      expect(await response.text()).not.toContain("Bike shop");
    }
  }

  await server.stop();
  await expect(page.getByRole("alert").first()).toContainText("Regraft is not answering");
  await start("--port", server.port);
  await page.reload();
  await expect(page.getByRole("heading", { name: "Bike shop" })).toBeVisible();
  expect(await (await request.get(server.link)).text()).toContain("This link is out of date");
});

test("a busy port and a busy data folder are each named", async ({ start }) => {
  const { port } = await start();
  await expect(start()).rejects.toThrow(/Exit status 2.*another Regraft is using this data folder/s);
  await expect(start("--data", "other", "--port", port)).rejects.toThrow(/Exit status 2.*another program is using it/s);
});

test("a repair that was killed goes on after a restart", async ({ server, start, model, page }) => {
  await addAgent(page, shopFiles());
  await openFailure(page);
  model.holdAfter(20);
  await button(page, "Start a repair").click();
  await expect(page.getByRole("table")).toContainText(/\d\/\d+ passed/);

  await server.stop("SIGKILL");
  model.release();
  await start("--port", server.port);
  await expect(page.getByText("Recommended")).toBeVisible();
});

test("the sample data shows a whole review with no model, within one screen", async ({ start, model, page }) => {
  await page.goto((await start("--examples")).link);
  await page.getByRole("link", { name: "Open the repair" }).click();

  await expect(page.getByRole("region", { name: "Patches" })).toContainText("Recorded on v1");
  await expect(page.getByText("A made-up business")).toBeVisible();
  const headings = await page.getByRole("article").getByRole("heading").all();
  expect(headings).toHaveLength(3);
  const bar = await page.getByRole("region", { name: "Decision" }).boundingBox();
  for (const heading of headings) expect((await heading.boundingBox()).y + 30).toBeLessThan(bar.y);
  await expect(pathNodes(page).filter({ hasText: "Root cause" })).toBeInViewport({ ratio: 0.99 });
  expect(model.requests).toEqual([]);
});

test("a saved key goes to the model and never back to the browser", async ({ server, model, page }) => {
  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByLabel("Endpoint address").fill("localhost");
  await page.getByLabel("API key").fill("sk-very-secret");
  await page.getByLabel("Agent model").fill("shop-agent");
  await button(page, "Save models").click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("must start with http");
  await page.getByLabel("Endpoint address").fill(model.baseUrl);
  await button(page, "Save models").click();
  await expect(page.getByPlaceholder("A key is saved")).toBeVisible();

  for (const path of ["/settings", "/api/views/settings"]) {
    expect(await (await page.request.get(server.origin + path)).text()).not.toContain("very-secret");
  }
  await addAgent(page, { ...shopFiles(), calls: [] });
  await button(page, "Probe the agent").click();
  await expect.poll(() => model.headers[0]?.authorization).toBe("Bearer sk-very-secret");
});

test("a browser that asks for the usual icon gets ours, signed in or not", async ({ server, page }) => {
  const address = `${server.origin}/favicon.ico`;
  expect((await fetch(address)).headers.get("content-type")).toContain("image/svg");
  expect((await page.request.get(address)).headers()["content-type"]).toContain("image/svg");
});
