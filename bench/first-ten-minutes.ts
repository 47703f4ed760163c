// Follows docs/guide.md in a browser, on the sample data and the built-in model. It times each wait, and takes the
// manual's pictures. Build first, with no model set in the shell, then: npm run docs:pictures
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { PACKAGE_ROOT } from "@/lib/base/package-root";
import { findBrowser } from "@/scripts/find-browser.mjs";
import { serveWith } from "./dashboard/serve";

const LONGEST_REPAIR_MS = 10 * 60_000;

async function timed<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  const begun = performance.now();
  const result = await work();
  console.log(`${name}: ${((performance.now() - begun) / 1000).toFixed(1)} s`);
  return result;
}

async function picture(page: Page, name: string): Promise<void> {
  await page.mouse.move(0, 0);
  // Panels load and the graph settles after the page has opened.
  await page.waitForTimeout(2_000);
  await page.screenshot({ path: join(PACKAGE_ROOT, "docs/pictures", `${name}.png`) });
}

async function followGuide(page: Page): Promise<void> {
  const follow = (name: string | RegExp): Promise<void> => page.getByRole("link", { name }).first().click();
  const press = (name: string | RegExp): Promise<void> => page.getByRole("button", { name }).first().click();
  await picture(page, "agents");
  await follow("Open the versions");
  await picture(page, "versions");
  await follow("Agents");
  await follow("Bike rental");
  await picture(page, "goals");
  await follow("Statistics");
  await picture(page, "statistics");
  await follow(/^Inbox/);
  await picture(page, "inbox");

  await follow(/“Billing” node/);
  await press("Start a repair");
  const patches = page.getByRole("region", { name: "Patches" });
  await timed("The clinic's repair", () => patches.getByText("Recommended").waitFor({ timeout: LONGEST_REPAIR_MS }));
  console.log(await patches.getByRole("article").first().innerText());
  await picture(page, "repair");
  const replays = page.getByRole("region", { name: "Replays" });
  await replays.evaluate((section) => section.scrollIntoView());
  await picture(page, "replay");
  await replays.getByRole("button", { name: /Fixed/ }).first().click();
  await picture(page, "compare");
  await page.keyboard.press("Escape");
  await timed("Its promotion", async () => {
    await press(/^Promote to live/);
    await page.getByText("Resolved in v2").first().waitFor();
  });
}

const folder = await mkdtemp(join(tmpdir(), "regraft-guide-"));
const server = await timed("A first start", () => serveWith(["--data", folder, "--examples"]));
const browser = await chromium.launch({ executablePath: findBrowser() });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
  await page.goto(server.link);
  await followGuide(page);
} finally {
  await browser.close();
  await server.stop();
  await rm(folder, { recursive: true });
}
