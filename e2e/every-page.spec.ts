import { readdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { bannedWordsIn } from "@/test/fixtures/banned-words";
import { priceCall } from "@/test/fixtures/bike-shop";
import { fileOf } from "@/test/fixtures/builders";
import { FLAT_REPAIR, scenariosFile } from "@/test/fixtures/shop-scenarios";
import { test } from "./connected";
import { button, choose } from "./fixtures";
import { inspect } from "./inspect";

const MOST_SCRIPT_BYTES = 250_000;
/** A failure's page also draws the call's path, though with no library. */
const MOST_REPAIR_SCRIPT_BYTES = 280_000;

/** Markup that says where it was put. Drawn as markup, it would make an element that no page has. */
const marked = (place) => `<kbd data-injected=${place}>`;

/** Where each is known to show, so that the search for injected elements cannot pass on empty pages. */
const SHOWS = {
  "/": ["agent"],
  "/agents/[id]": ["agent", "node", "prompt", "file"],
  "/agents/[id]/calls": ["caller"],
  "/agents/[id]/knowledge": ["file"],
  "/agents/[id]/tests": ["scenario", "node"],
  "/agents/[id]/tests/[run]": ["scenario"],
  "/edits/[id]": ["agent", "draft"],
  "/failures/[id]": ["agent", "node", "prompt", "caller"],
};

const ROUTES = readdirSync(resolve(import.meta.dirname, "../app"), { recursive: true })
  .filter((file) => /(^|[\\/])page\.tsx$/.test(file))
  .map((file) => dirname(`/${file.replaceAll("\\", "/")}`))
  .sort();

test.use({
  prepare: {
    shop(shop) {
      shop.agent.name = `Bikes ${marked("agent")}`;
      const { data } = shop.live().workflow_json.nodes.find(({ id }) => id === "prices");
      data.name = `Prices ${marked("node")}`;
      data.prompt += ` </script>${marked("prompt")}`;
      const wrong = priceCall("wrong", "Tune-up", 40);
      wrong.turns[0].caller += ` ${marked("caller")}`;
      shop.fake.runs.delete(1);
      shop.addCall(wrong);
    },
  },
});

/** Asks for the page again, since the browser drops the body of a response that redirected. */
async function scriptBytes(page) {
  const html = await (await page.request.get(page.url())).text();
  const scripts = new Set(html.replace(/<script[^>]*noModule[^>]*>/gi, "").match(/static\/chunks\/[^"\\]+\.js/g));
  expect(scripts.size).toBeGreaterThan(0);
  let bytes = 0;
  for (const script of scripts) {
    const response = await page.request.get(new URL(`/_next/${script}`, page.url()).href);
    bytes += gzipSync(await response.body()).length;
  }
  return bytes;
}

/** All that the page says, with what is folded away or only read aloud. */
function wordsOn(page) {
  return page.evaluate(() => {
    const texts = [...document.querySelectorAll("title, body :not(script, style)")].flatMap((element) => [
      [...element.childNodes].map((child) => (child instanceof Text ? child.data : "\n")).join(""),
      ...["aria-label", "title", "placeholder"].map((name) => element.getAttribute(name) ?? ""),
    ]);
    return texts.join("\n");
  });
}

test("every page passes axe in both themes, logs no error, keeps to the vocabulary, keeps markup as text and stays light", async ({
  page,
  shop,
}) => {
  test.setTimeout(ROUTES.length * 30_000);
  const paths = { "/agents/[id]": `/agents/${shop.agentId}` };
  await page.goto(`${shop.origin}/inbox`);
  await page.getByRole("link", { name: /Prices/ }).click();
  await button(page, "Start a repair").click();
  await button(page, "Promote to live as v2").click();
  await expect(page.getByText("Resolved in v2")).toBeVisible();
  paths["/failures/[id]"] = new URL(page.url()).pathname;
  await page.goto(`${shop.origin}${paths["/agents/[id]"]}/repairs`);
  paths["/patches/[id]"] = await page.locator('a[href^="/patches/"]').first().getAttribute("href");
  shop.saveDraft(shop.withPrompt("goodbye", `Say goodbye. ${marked("draft")}`));
  await page.goto(shop.versions);
  await button(page, "Test my draft").click();
  await expect(page.getByRole("region", { name: "Decision" })).toBeVisible();
  paths["/edits/[id]"] = new URL(page.url()).pathname;
  await page.goto(`${shop.origin}${paths["/agents/[id]"]}/tests`);
  await button(page, "Import").click();
  await choose(page, "File of scenarios", scenariosFile({ ...FLAT_REPAIR, name: marked("scenario") }));
  await button(page.getByRole("dialog"), "Import").click();
  await button(page, "Run all").click();
  await button(page, "Start the run").click();
  await expect(page.getByText("3 of 3 tries passed")).toBeVisible();
  paths["/agents/[id]/tests/[run]"] = new URL(page.url()).pathname;
  await page.goto(`${shop.origin}${paths["/agents/[id]"]}/knowledge`);
  await button(page, "Add documents").click();
  const dialog = page.getByRole("dialog");
  await choose(dialog, "Documents", fileOf(`${marked("file")}.md`, "# Hours\n\n- Saturday: 9 AM to 1 PM\n"));
  await dialog.getByLabel("These facts are new").check();
  await button(dialog, "Add").click();
  await expect(dialog).toBeHidden();

  const signedOut = ["/join", "/sign-in"];
  expect(ROUTES).toEqual(expect.arrayContaining([...Object.keys(SHOWS), ...signedOut]));
  for (const route of [...ROUTES.filter((each) => !signedOut.includes(each)), ...signedOut]) {
    await test.step(route, async () => {
      if (signedOut.includes(route)) {
        await page.goto("about:blank");
        await page.context().clearCookies();
      }
      const path = route.replace(/^.*\]/, (dynamic) => paths[dynamic]) + (route === "/inbox" ? "?show=resolved" : "");
      const response = await page.goto(shop.origin + path, { waitUntil: "networkidle" });
      expect(response.status()).toBe(200);
      await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
      await expect(page.getByRole("heading", { level: 1 })).not.toHaveText(/Not found|No access|went wrong/);
      await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
      for (const place of SHOWS[route] ?? []) await expect.soft(page.getByRole("main")).toContainText(marked(place));
      expect.soft(await page.locator("[data-injected]").count()).toBe(0);
      expect.soft(bannedWordsIn(await wordsOn(page)), route).toEqual([]);
      await inspect(page, `page${route.replace(/\W+/g, "-")}`);
      const most = /^\/(failures|patches)\//.test(route) ? MOST_REPAIR_SCRIPT_BYTES : MOST_SCRIPT_BYTES;
      if ((await page.locator(".react-flow, .recharts-wrapper").count()) === 0)
        expect.soft(await scriptBytes(page), route).toBeLessThan(most);
    });
  }
});
